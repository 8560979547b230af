import type { Bytes } from '../../runtime/types.ts';
import {
  type AnyOptions,
  authenticationError,
  checkOpen,
  checkSeal,
  movedIfInTheWay,
  NONCE_BYTES,
  OVERHEAD_BYTES,
  type SealIntoOptions,
  type SealOptions,
  TAG_BYTES,
} from './box.ts';
import { type SealInstance, WINDOW_BYTES } from './instance.ts';
import { kernel } from './kernel.ts';

function deliver(result: Uint8Array, out?: Uint8Array): Uint8Array {
  if (!out) return new Uint8Array(result);
  out.set(result);
  return out;
}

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
    box.set(instance.tag(), NONCE_BYTES + length);
    return box;
  } finally {
    instance.wipe();
  }
}

/** Decrypts into a buffer that nobody else sees until the tag is right, so one pass is enough. */
function openPrivately(instance: SealInstance, ciphertext: Uint8Array): Uint8Array {
  const message = new Uint8Array(ciphertext.length);
  instance.pump(ciphertext, instance.decrypt, message);
  if (instance.wasm.verify()) return message;
  message.fill(0);
  throw authenticationError();
}

/** Checks the tag in one pass, and decrypts in another. */
function openInto(instance: SealInstance, ciphertext: Uint8Array, out: Uint8Array): Uint8Array {
  const { wasm } = instance;
  instance.pump(ciphertext, wasm.authenticate);
  if (!wasm.verify()) throw authenticationError();
  instance.pump(movedIfInTheWay(ciphertext, out), wasm.xor, out);
  return out;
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
  const { out } = options;
  const instance = kernel.get();
  try {
    const ciphertext = instance.unpack(box);
    const { length } = ciphertext;
    instance.start(key, options.associatedData);
    if (length > WINDOW_BYTES)
      return out ? openInto(instance, ciphertext, out) : openPrivately(instance, ciphertext);
    instance.load(ciphertext);
    instance.decrypt(length);
    if (!instance.wasm.verify()) throw authenticationError();
    return deliver(instance.text(length), out);
  } finally {
    instance.wipe();
  }
}
