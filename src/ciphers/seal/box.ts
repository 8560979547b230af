// What a box is, whichever cipher fills it: nonce ‖ ciphertext ‖ tag.
import { checkBytes, checkOptions, checkSized } from '../../runtime/checks.ts';
import { CipherbenchError } from '../../runtime/errors.ts';
import { randomBytes } from '../../runtime/random.ts';
import type { Bytes } from '../../runtime/types.ts';

export const KEY_BYTES = 32;
export const NONCE_BYTES = 24;
export const TAG_BYTES = 16;
export const OVERHEAD_BYTES = 40;

/** What `seal`, `open` and their streams take besides the key. */
export interface SealOptions {
  /** Bytes of any length that the tag covers but the box does not hold. Opening needs the same bytes. */
  associatedData?: Uint8Array;
}

/** Options that send the result to the caller's buffer. */
export interface SealIntoOptions<Out extends Uint8Array = Uint8Array> extends SealOptions {
  /** It has exactly the result's length, and may overlap the input. A call that throws leaves no text in it. */
  out: Out;
}

export type AnyOptions = Partial<SealIntoOptions>;

/**
 * A new 32-byte key from `crypto.getRandomValues`.
 * @example
 * import { generateKey } from 'cipherbench';
 * const key = generateKey();
 */
export function generateKey(): Bytes {
  return randomBytes(KEY_BYTES);
}

/** One error for every cause, so that it tells a forger nothing. */
export function authenticationError(): CipherbenchError {
  return new CipherbenchError(
    'authentication',
    'Authentication failed: the data was changed or cut short, or the key or associated data is wrong',
  );
}

export function checkKeyAndOptions(
  owner: string,
  key: Uint8Array,
  options: SealOptions,
  takesOut = false,
): void {
  const shape = takesOut ? '{ associatedData, out }' : '{ associatedData }';
  checkSized(owner, 'key', key, KEY_BYTES);
  checkOptions(owner, shape, options);
  // A misspelt name would leave the data unauthenticated without a sign.
  for (const name in options) {
    if (name === 'associatedData' || (takesOut && name === 'out')) continue;
    throw new CipherbenchError('bad-value', `${owner}: expected ${shape}, got the option "${name}"`);
  }
  if (options.associatedData !== undefined) checkBytes(owner, 'associatedData', options.associatedData);
}

export function checkSeal(key: Uint8Array, message: Uint8Array, options: AnyOptions): void {
  checkKeyAndOptions('seal', key, options, true);
  checkBytes('seal', 'message', message);
  if (options.out !== undefined) checkSized('seal', 'out', options.out, message.length + OVERHEAD_BYTES);
}

export function checkOpen(key: Uint8Array, box: Uint8Array, options: AnyOptions): void {
  checkKeyAndOptions('open', key, options, true);
  checkBytes('open', 'box', box);
  if (box.length < OVERHEAD_BYTES) throw authenticationError();
  if (options.out !== undefined) checkSized('open', 'out', options.out, box.length - OVERHEAD_BYTES);
}

/** `data`, moved to `out` first if writing `out` from its start would overwrite bytes not yet read. */
export function movedIfInTheWay(data: Uint8Array, out: Uint8Array): Uint8Array {
  const ahead = out.byteOffset - data.byteOffset;
  if (ahead <= 0 || ahead >= data.length || out.buffer !== data.buffer) return data;
  out.set(data);
  return out;
}

/** A copy of `result`, in `out` or in a new array. */
export function deliver(result: Uint8Array, out?: Uint8Array): Uint8Array {
  if (!out) return new Uint8Array(result);
  out.set(result);
  return out;
}
