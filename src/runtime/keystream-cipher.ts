// Makes a cipher of a keystream generator that is written in TypeScript.
import { type Borrowed, plainView } from './bytes.ts';
import { defineCipher, type Transform } from './cipher.ts';
import type { Cipher, CipherInfo, CipherParams, Loadable } from './types.ts';
import { xorKeystream } from './xor.ts';

export interface KeystreamSource {
  /**
   * The next bytes of keystream: at least one, valid until the next call. `wanted` is how many the caller
   * still needs, so that a source can keep short messages cheap and long ones in large pieces.
   */
  next(wanted: number): Uint8Array;
  wipe(): void;
}

class KeystreamTransform implements Transform {
  private readonly source: KeystreamSource;
  private keystream: Uint8Array = new Uint8Array(0);
  private used = 0;

  constructor(source: KeystreamSource) {
    this.source = source;
  }

  run(data: Borrowed, out: Borrowed, length: number): void {
    for (let at = 0; at < length; ) {
      if (this.used === this.keystream.length) {
        this.keystream = this.source.next(length - at);
        this.used = 0;
      }
      const count = Math.min(length - at, this.keystream.length - this.used);
      xorKeystream(data, out, at, this.keystream, this.used, count);
      this.used += count;
      at += count;
    }
  }

  wipe(): void {
    this.keystream.fill(0);
    this.source.wipe();
  }
}

export function keystreamCipher(
  info: CipherInfo,
  start: (params: CipherParams) => KeystreamSource,
  loadable?: Loadable,
): Cipher {
  return defineCipher(info, {
    ...loadable,
    open: ({ key, nonce }) =>
      new KeystreamTransform(start({ key: plainView(key), nonce: nonce && plainView(nonce) })),
  });
}
