import type { Bytes } from '../../runtime/types.ts';
import {
  type AnyOptions,
  authenticationError,
  checkOpen,
  checkSeal,
  deliver,
  movedIfInTheWay,
  NONCE_BYTES,
  OVERHEAD_BYTES,
  type SealIntoOptions,
  type SealOptions,
  TAG_BYTES,
} from './box.ts';
import { type SealInstance, WINDOW_BYTES } from './instance.ts';
import { kernel } from './kernel.ts';

/**
 * Encrypts and authenticates a message with XChaCha20-Poly1305, under a 32-byte key and a fresh random nonce.
 * The box is 40 bytes longer than the message: nonce (24) ‖ ciphertext ‖ tag (16).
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
export function seal(key: Uint8Array, message: Uint8Array, options: AnyOptions = {}): Uint8Array {
  checkSeal(key, message, options);
  const { length } = message;
  const instance = kernel.get();
  try {
    crypto.getRandomValues(instance.nonce);
    instance.start(key, options.associatedData);
    if (length <= WINDOW_BYTES) {
      instance.load(message);
      instance.encrypt(length);
      return deliver(instance.box(length), options.out);
    }
    const box = options.out ?? new Uint8Array(length + OVERHEAD_BYTES);
    const ciphertext = box.subarray(NONCE_BYTES, -TAG_BYTES);
    instance.pump(movedIfInTheWay(message, ciphertext), instance.encrypt, ciphertext);
    box.set(instance.nonce);
    box.set(instance.finish(), NONCE_BYTES + length);
    return box;
  } finally {
    instance.wipe();
  }
}

/** Checks the tag in one pass, and decrypts in another. */
function openInto(instance: SealInstance, ciphertext: Uint8Array, out: Uint8Array): Uint8Array {
  const { wasm } = instance;
  instance.pump(ciphertext, wasm.authenticate);
  instance.verify();
  instance.pump(movedIfInTheWay(ciphertext, out), wasm.xor, out);
  return out;
}

/**
 * Another thread can change shared memory between the passes. So the first pass notes the tag after each
 * window, and the second, after `restart`, releases a window only if it reaches the same tag.
 */
function openSharedInto(
  instance: SealInstance,
  ciphertext: Uint8Array,
  out: Uint8Array,
  restart: () => void,
): Uint8Array {
  const { wasm } = instance;
  const expected = instance.tag.slice();
  const notes = new Uint8Array(Math.ceil(ciphertext.length / WINDOW_BYTES) * TAG_BYTES);
  const noteFor = (at: number): Uint8Array =>
    notes.subarray((at / WINDOW_BYTES) * TAG_BYTES).subarray(0, TAG_BYTES);
  try {
    instance.pump(ciphertext, (bytes, at) => {
      wasm.authenticate(bytes);
      noteFor(at).set(instance.finish());
    });
    instance.tag.set(expected);
    instance.verify();
    restart();
    const checkAndDecrypt = (bytes: number, at: number): void => {
      instance.decrypt(bytes);
      instance.tag.set(noteFor(at));
      if (wasm.verify()) return;
      out.fill(0, 0, at);
      throw authenticationError();
    };
    instance.pump(movedIfInTheWay(ciphertext, out), checkAndDecrypt, out);
    return out;
  } finally {
    // Two tags under one Poly1305 key would let their reader forge others.
    notes.fill(0);
  }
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
export function open(key: Uint8Array, box: Uint8Array, options: AnyOptions = {}): Uint8Array {
  checkOpen(key, box, options);
  const { associatedData, out } = options;
  const instance = kernel.get();
  try {
    const ciphertext = instance.unpack(box);
    const { length } = ciphertext;
    instance.start(key, associatedData);
    if (length <= WINDOW_BYTES) {
      instance.load(ciphertext);
      instance.decrypt(length);
      instance.verify();
      return deliver(instance.text(length), out);
    }
    if (!out) return instance.openPrivately(ciphertext);
    if (box.buffer instanceof ArrayBuffer) return openInto(instance, ciphertext, out);
    return openSharedInto(instance, ciphertext, out, () => instance.start(key, associatedData));
  } finally {
    instance.wipe();
  }
}
