import { allocate, type Borrowed } from '../../runtime/bytes.ts';
import { checkCount } from '../../runtime/checks.ts';
import { randomBytes } from '../../runtime/random.ts';
import type { Bytes } from '../../runtime/types.ts';
import { authenticationError, NONCE_BYTES, readStreamOptions, type SealOptions } from './box.ts';
import { type Emit, framedStream } from './framing.ts';
import { CHUNK_OVERHEAD_BYTES, MARK_FINAL, MARK_MESSAGE, Secretstream } from './secretstream.ts';

/** The text in every chunk but the last. It is part of the stored format. */
const CHUNK_BYTES = 65536;

/** The stream runs later, when the caller may have reused its buffers. */
const copyOf = (bytes?: Borrowed): Bytes | undefined => bytes && allocate(bytes);

/**
 * Encrypts and authenticates a stream of any length under a 32-byte key, in constant memory. The output is a
 * 24-byte header, and then libsodium secretstream chunks, which add 17 bytes to each 64 KiB and 17 at the end.
 * @example
 * import { generateKey, sealStream } from 'cipherbench';
 * const file = new Blob(['a file of any size']);
 * const sealed = await new Response(file.stream().pipeThrough(sealStream(generateKey()))).blob();
 */
export function sealStream(key: Uint8Array, options?: SealOptions): TransformStream<Uint8Array, Bytes> {
  checkCount('sealStream', arguments, 2);
  const { associatedData } = readStreamOptions('sealStream', key, options);
  const header = randomBytes(NONCE_BYTES);
  const stream = new Secretstream(key, header, copyOf(associatedData), true);
  return framedStream('sealStream', CHUNK_BYTES, {
    frameBytes: () => CHUNK_BYTES,
    start: (emit) => emit(header),
    frame: (text, emit) => emit(stream.push(text, MARK_MESSAGE)),
    end: (text, emit) => emit(stream.push(text, MARK_FINAL)),
    wipe: () => stream.wipe(),
  });
}

/**
 * Checks and decrypts what `sealStream` wrote, with its 32-byte key. Each piece of output, of at most 64 KiB, is
 * authentic, but only a stream that ends without an `authentication` error is complete.
 * @example
 * import { generateKey, openStream, sealStream } from 'cipherbench';
 * const key = generateKey();
 * const sealed = new Blob(['a file of any size']).stream().pipeThrough(sealStream(key));
 * const text = await new Response(sealed.pipeThrough(openStream(key))).text();
 */
export function openStream(key: Uint8Array, options?: SealOptions): TransformStream<Uint8Array, Bytes> {
  checkCount('openStream', arguments, 2);
  const associatedData = copyOf(readStreamOptions('openStream', key, options).associatedData);
  const ownKey = allocate(key);
  const sealedBytes = CHUNK_BYTES + CHUNK_OVERHEAD_BYTES;
  let stream: Secretstream | undefined;
  let finished = false;

  function pull(chunk: Uint8Array, emit: Emit): void {
    if (!stream || finished || chunk.length < CHUNK_OVERHEAD_BYTES) throw authenticationError();
    const { message, mark } = stream.pull(chunk);
    finished = mark === MARK_FINAL;
    if (!finished && chunk.length < sealedBytes) throw authenticationError();
    if (message.length > 0) emit(message);
  }

  return framedStream('openStream', sealedBytes, {
    frameBytes: () => (stream ? sealedBytes : NONCE_BYTES),
    frame(bytes, emit) {
      if (stream) pull(bytes, emit);
      else stream = new Secretstream(ownKey, bytes, associatedData);
    },
    end(rest, emit) {
      // Other writers may mark a full chunk as the final one.
      if (!finished || rest.length > 0) pull(rest, emit);
    },
    wipe() {
      ownKey.fill(0);
      stream?.wipe();
    },
  });
}
