// The public face of every cipher: it checks arguments and limits, and leaves the bytes to a core.
import { checkBytes, checkInteger, checkOptions, checkSized, readableWhileWriting } from './checks.ts';
import { CipherbenchError } from './errors.ts';
import type { Bytes, Cipher, CipherInfo, CipherParams, CipherStream, Loadable } from './types.ts';

/** The state of one message. */
export interface Transform {
  /** `out` has the length of `data`. If they overlap, it starts no later. */
  run(data: Uint8Array, out: Uint8Array): void;
  wipe(): void;
}

/** An implementation of a cipher. Its arguments have been checked. */
export interface CipherCore extends Partial<Loadable> {
  open(params: CipherParams, decrypt: boolean): Transform;
  /** A whole message, where that is faster than `open`, `run` and `wipe`. */
  once?(params: CipherParams, decrypt: boolean, data: Uint8Array, out: Uint8Array | undefined): Uint8Array;
}

/** Returns how many bytes the parameters may process. */
export function checkParams(info: CipherInfo, params: CipherParams): number {
  const { id, nonceBytes, counterBytes, maxBytes } = info;
  checkOptions(id, nonceBytes > 0 ? '{ key, nonce }' : '{ key }', params);
  const { key, nonce, counter } = params;
  checkSized(id, 'key', key, info.keySizes);
  if (nonceBytes > 0) checkSized(id, 'nonce', nonce, nonceBytes);
  else if (nonce !== undefined) {
    throw new CipherbenchError(
      'bad-value',
      `${id} takes no nonce, but got one: each message needs a new key`,
    );
  }
  if (counter === undefined) return maxBytes;
  if (!counterBytes) throw new CipherbenchError('bad-value', `${id} takes no counter, but got one`);
  checkInteger(id, 'counter', counter, 0, maxBytes / counterBytes - 1);
  return maxBytes - counter * counterBytes;
}

/** Returns the bytes to read. */
export function checkData(
  info: CipherInfo,
  bytesLeft: number,
  data: Uint8Array,
  out?: Uint8Array,
): Uint8Array {
  const { id, blockBytes } = info;
  checkBytes(id, 'data', data);
  if (blockBytes > 1 && data.length % blockBytes !== 0) {
    throw new CipherbenchError(
      'bad-length',
      `${id}: data must be a multiple of ${blockBytes} bytes, got ${data.length}`,
    );
  }
  if (data.length > bytesLeft) {
    throw new CipherbenchError(
      'exhausted',
      `${id}: the keystream has ${bytesLeft} bytes left, got ${data.length}`,
    );
  }
  if (out === undefined) return data;
  checkSized(id, 'out', out, data.length);
  return readableWhileWriting(data, out);
}

class Stream implements CipherStream {
  readonly #info: CipherInfo;
  #transform: Transform | undefined;
  #bytesLeft: number;

  constructor(info: CipherInfo, core: CipherCore, params: CipherParams, decrypt: boolean) {
    this.#info = info;
    this.#bytesLeft = checkParams(info, params);
    this.#transform = core.open(params, decrypt);
  }

  update(data: Uint8Array, out?: Uint8Array): Bytes {
    const transform = this.#transform;
    if (!transform) {
      throw new CipherbenchError('disposed', `${this.#info.id}: expected a live stream, got a disposed one`);
    }
    const input = checkData(this.#info, this.#bytesLeft, data, out);
    const output = out ?? new Uint8Array(input.length);
    transform.run(input, output);
    this.#bytesLeft -= input.length;
    return output as Bytes;
  }

  dispose(): void {
    this.#transform?.wipe();
    this.#transform = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export function defineCipher(info: CipherInfo, core: CipherCore): Cipher {
  const message =
    (decrypt: boolean) =>
    (params: CipherParams, data: Uint8Array, out?: Uint8Array): Bytes => {
      if (core.once) {
        return core.once(
          params,
          decrypt,
          checkData(info, checkParams(info, params), data, out),
          out,
        ) as Bytes;
      }
      const stream = new Stream(info, core, params, decrypt);
      try {
        return stream.update(data, out);
      } finally {
        stream.dispose();
      }
    };
  return {
    info,
    encrypt: message(false),
    decrypt: message(true),
    encryptor: (params) => new Stream(info, core, params, false),
    decryptor: (params) => new Stream(info, core, params, true),
    preload: async () => core.preload?.(),
    release: () => core.release?.(),
  };
}
