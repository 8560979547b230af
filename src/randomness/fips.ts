// The power-up tests of FIPS 140-2, section 4.9.1, with the run intervals of its first change notice.
import type { Counter } from './counter.ts';

export const FIPS_BLOCK_BITS = 20_000;

/** How many 20,000-bit blocks were tested, and how many of them failed each test. */
export interface FipsResult {
  blocks: number;
  failures: { monobit: number; poker: number; runs: number; longRun: number };
}

/** For runs of 1 to 5 bits, and of 6 or more. */
const RUN_INTERVALS = [
  [2315, 2685],
  [1114, 1386],
  [527, 723],
  [240, 384],
  [103, 209],
  [103, 209],
];

export function runFips(counter: Counter): FipsResult {
  const blocks = Math.floor(counter.bits / FIPS_BLOCK_BITS);
  const failures = { monobit: 0, poker: 0, runs: 0, longRun: 0 };
  for (let block = 0; block < blocks; block++) {
    const [ones, squares, longest, ...runs] = counter.run('fips', block)(15);
    const poker = (16 * squares) / 5000 - 5000;
    if (ones <= 9725 || ones >= 10_275) failures.monobit++;
    if (poker <= 2.16 || poker >= 46.17) failures.poker++;
    if (runs.some((count, i) => count < RUN_INTERVALS[i % 6][0] || count > RUN_INTERVALS[i % 6][1]))
      failures.runs++;
    if (longest >= 26) failures.longRun++;
  }
  return { blocks, failures };
}
