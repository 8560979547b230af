import type { Bytes } from './types.ts';

/** `crypto.getRandomValues` refuses to fill more than this at once. */
const QUOTA_BYTES = 65536;

export function randomBytes(length: number): Bytes {
  const bytes = new Uint8Array(length);
  if (length <= QUOTA_BYTES) return crypto.getRandomValues(bytes);
  for (let at = 0; at < length; at += QUOTA_BYTES)
    crypto.getRandomValues(bytes.subarray(at, at + QUOTA_BYTES));
  return bytes;
}
