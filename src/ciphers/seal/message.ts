import { allocate, type Borrowed, isInTheWay, isShared, plainView } from '../../runtime/bytes.ts';
import { refuseExtra } from '../../runtime/checks.ts';
import { fillRandom } from '../../runtime/random.ts';
import type { Bytes } from '../../runtime/types.ts';
import {
  type AnyOptions,
  deliver,
  NONCE_BYTES,
  OVERHEAD_BYTES,
  readOpen,
  readSeal,
  type SealIntoOptions,
  type SealOptions,
  TAG_BYTES,
} from './box.ts';
import { type SealInstance, WINDOW_BYTES } from './instance.ts';
import { kernel } from './kernel.ts';

/** `data`, moved to `out` first if writing `out` would overwrite bytes not yet read. */
function movedIfInTheWay(data: Uint8Array, out: Uint8Array): Uint8Array {
  if (!isInTheWay(data, out)) return data;
  out.set(data);
  return out;
}

/** Seals a message that is longer than the window. */
function sealInto(instance: SealInstance, message: Uint8Array, box: Uint8Array): void {
  const ciphertext = box.subarray(NONCE_BYTES, -TAG_BYTES);
  // Moving it within a shared box would show the text to other threads.
  const copy = isInTheWay(message, ciphertext) && isShared(message) ? allocate(message) : undefined;
  instance.pump(copy ?? movedIfInTheWay(message, ciphertext), instance.encrypt, ciphertext);
  copy?.fill(0);
  box.set(instance.nonce);
  box.set(instance.finish(), NONCE_BYTES + message.length);
}

/**
 * Encrypts and authenticates a message with XChaCha20-Poly1305, under a 32-byte key and a fresh random nonce.
 * The box is 40 bytes longer than the message: nonce (24) ‖ ciphertext ‖ tag (16). A key of zeros is refused.
 * @example
 * import { generateKey, seal } from 'cipherbench';
 * const text = new TextEncoder();
 * const box = seal(generateKey(), text.encode('hello'), { associatedData: text.encode('note 7') });
 */
export function seal<Out extends Uint8Array>(
  key: Uint8Array,
  message: Uint8Array,
  options: SealIntoOptions<Out>,
): Out;
export function seal(key: Uint8Array, message: Uint8Array, options?: SealOptions): Bytes;
export function seal(key: Borrowed, message: Borrowed, options?: AnyOptions, extra?: unknown): Borrowed {
  if (extra !== undefined) refuseExtra('seal', extra);
  const { associatedData, out, length } = readSeal(key, message, options);
  const instance = kernel.get();
  try {
    fillRandom(instance.nonce);
    instance.start(key, associatedData);
    instance.refuseWipedKey();
    if (length <= WINDOW_BYTES) {
      instance.load(message, length);
      instance.encrypt(length);
      return deliver(instance.box(length), out);
    }
    const box = out ?? allocate(length + OVERHEAD_BYTES);
    sealInto(instance, plainView(message), plainView(box));
    return box;
  } finally {
    instance.wipe();
  }
}

/** Checks the tag in one pass, and decrypts in another. */
function openInto(instance: SealInstance, given: Uint8Array, out: Uint8Array): void {
  const { wasm } = instance;
  // Another thread could change shared memory between the passes.
  const ciphertext = isShared(given) ? allocate(given) : given;
  instance.pump(ciphertext, wasm.authenticate);
  instance.verify();
  instance.pump(movedIfInTheWay(ciphertext, out), wasm.xor, out);
}

/**
 * Checks and decrypts a box from `seal`, with its 32-byte key. The message is 40 bytes shorter than the box.
 * If the box, the key or the associated data is wrong, it throws an `authentication` error and gives no text.
 * @example
 * import { generateKey, open, seal } from 'cipherbench';
 * const key = generateKey();
 * const box = seal(key, new TextEncoder().encode('hello'));
 * const text = new TextDecoder().decode(open(key, box));
 */
export function open<Out extends Uint8Array>(
  key: Uint8Array,
  box: Uint8Array,
  options: SealIntoOptions<Out>,
): Out;
export function open(key: Uint8Array, box: Uint8Array, options?: SealOptions): Bytes;
export function open(key: Borrowed, box: Borrowed, options?: AnyOptions, extra?: unknown): Borrowed {
  if (extra !== undefined) refuseExtra('open', extra);
  const { associatedData, out, length } = readOpen(key, box, options);
  const instance = kernel.get();
  try {
    const ciphertext = instance.unpack(box, length);
    instance.start(key, associatedData);
    if (length <= WINDOW_BYTES) {
      instance.load(ciphertext, length);
      instance.decrypt(length);
      instance.verify();
      return deliver(instance.text(length), out);
    }
    if (!out) return instance.openPrivately(ciphertext);
    openInto(instance, ciphertext, plainView(out));
    return out;
  } finally {
    instance.wipe();
  }
}
