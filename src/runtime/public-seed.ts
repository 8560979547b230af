import { allocate } from './bytes.ts';
import { checkSized } from './checks.ts';
import type { Bytes } from './types.ts';

/** A copy of the caller's 32-byte seed for public parameters, or `PUBLIC_SEED` of docs/algorithms.md. */
export function publicSeed(owner: string, seed?: Uint8Array): Bytes {
  if (seed === undefined) return new TextEncoder().encode('cipherbench public parameters v1');
  checkSized(owner, 'seed', seed, 32);
  return allocate(seed);
}
