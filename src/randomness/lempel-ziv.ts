// The Lempel-Ziv test of SP 800-22's 2001 edition, section 2.10, which NIST has withdrawn.
import type { Counter } from './counter.ts';
import { normalBelow } from './distributions.ts';

/** NIST estimated the moments for this length by simulation, and gave no formula for others. */
export const LEMPEL_ZIV_BITS = 1_000_000;
export const EXPECTED_WORDS = 69_588.2019;
const VARIANCE = 73.23726011;

/** The distinct words in 1,000,000 bits, and the chance of so few. */
export interface LempelZivResult {
  words: number;
  pValue: number;
}

export function runLempelZiv(counter: Counter): LempelZivResult {
  const [words] = counter.run('lempelZiv', LEMPEL_ZIV_BITS)(1);
  return { words, pValue: normalBelow((words - EXPECTED_WORDS) / Math.sqrt(VARIANCE)) };
}
