import type { Borrowed } from '../runtime/bytes.ts';
import { checkBytes, checkCount, checkInteger } from '../runtime/checks.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { Counter } from './counter.ts';
import { FIPS_BLOCK_BITS, type FipsResult, runFips } from './fips.ts';
import { kernel } from './kernel.ts';
import { LEMPEL_ZIV_BITS, type LempelZivResult, runLempelZiv } from './lempel-ziv.ts';
import { grouped, MAX_BITS, parseParameters, type TestParameters } from './options.ts';
import { runTests, type TestResult } from './tests.ts';

export { type ByteStatistics, byteStatistics } from './byte-statistics.ts';
export type { TestName } from './tests.ts';
export type { FipsResult, LempelZivResult, TestParameters, TestResult };

/** The tests' parameters, and the sequence's length. */
export interface Sp80022Options extends Partial<TestParameters> {
  /** Test only the first so many bits. The default is all of them. */
  bits?: number;
}

/** Returns the length in bits. */
function checkLength(owner: string, bytes: Borrowed, leastBits: number, mostBits: number): number {
  const bits = 8 * checkBytes(owner, 'bytes', bytes);
  if (bits >= leastBits && bits <= mostBits) return bits;
  const bound = bits < leastBits ? `least ${grouped(leastBits / 8)}` : `most ${grouped(mostBits / 8)}`;
  throw new CipherbenchError(
    'bad-length',
    `${owner}: bytes must have a length of at ${bound}, got ${grouped(bits / 8)}`,
  );
}

/**
 * Runs the fifteen tests of NIST SP 800-22 rev 1a on one sequence of 1 byte to 16 MiB, reading each byte from its
 * high bit. With the default parameters, 125,000 bytes give up to 188 p-values. Passing is no evidence of security.
 * @example
 * import { sp80022 } from 'cipherbench/randomness';
 * const results = sp80022(crypto.getRandomValues(new Uint8Array(65536)), { serialLength: 12 });
 * const lines = results.map(({ test, pValues, skipped }) => `${test}: ${skipped ?? pValues[0]}`);
 */
export function sp80022(bytes: Uint8Array, options: Sp80022Options = {}): TestResult[] {
  checkCount('sp80022', arguments, 2);
  const parameters = parseParameters('sp80022', options, ['bits']);
  const { bits } = options;
  const allBits = checkLength('sp80022', bytes, 8, bits === undefined ? MAX_BITS : Infinity);
  if (bits !== undefined) checkInteger('sp80022', 'bits', bits, 1, Math.min(allBits, MAX_BITS));
  return runTests(new Counter(kernel.get(), bytes, bits ?? allBits), parameters);
}

/**
 * Runs the four tests of FIPS 140-2 on each whole block of 2,500 bytes, in at most 16 MiB. About one block in
 * 1,200 from a good generator fails one.
 * @example
 * import { fips1402 } from 'cipherbench/randomness';
 * const { blocks, failures } = fips1402(crypto.getRandomValues(new Uint8Array(25000)));
 */
export function fips1402(bytes: Uint8Array): FipsResult {
  checkCount('fips1402', arguments, 1);
  const allBits = checkLength('fips1402', bytes, FIPS_BLOCK_BITS, MAX_BITS);
  return runFips(new Counter(kernel.get(), bytes, allBits));
}

/**
 * The Lempel-Ziv test, on the first 125,000 bytes. NIST has withdrawn it, as its p-values are not uniform.
 * @example
 * import { lempelZiv } from 'cipherbench/randomness';
 * const { words, pValue } = lempelZiv(new Uint8Array(125000).fill(0x5a));
 */
export function lempelZiv(bytes: Uint8Array): LempelZivResult {
  checkCount('lempelZiv', arguments, 1);
  checkLength('lempelZiv', bytes, LEMPEL_ZIV_BITS, Infinity);
  return runLempelZiv(new Counter(kernel.get(), bytes, LEMPEL_ZIV_BITS));
}

/**
 * Compiles the tests now, asynchronously. Optional, except in old WebViews that refuse synchronous compiles.
 * @example
 * import { preload } from 'cipherbench/randomness';
 * await preload();
 */
export const preload = (): Promise<void> => kernel.preload();

/**
 * Frees the tests' memory, which is sized for the longest sequence so far and still holds the last one.
 * @example
 * import { release } from 'cipherbench/randomness';
 * release();
 */
export const release = (): void => kernel.release();
