import type { FipsResult } from '../fips.ts';
import type { TestResult } from '../tests.ts';
import { Scoreboard } from './scoreboard.ts';
import type { JobResult, LabSummary } from './types.ts';
import { ALPHA } from './verdict.ts';

const KEPT_SEQUENCES = 10;
const HEAD_BYTES = 8192;

function addFips(sum: FipsResult, { blocks, failures }: FipsResult): FipsResult {
  const added = { ...failures };
  for (const test of Object.keys(added) as (keyof typeof added)[]) added[test] += sum.failures[test];
  return { blocks: sum.blocks + blocks, failures: added };
}

/** Everything that a run keeps of its sequences' results. */
export class Findings {
  sequences = 0;
  private readonly scoreboard = new Scoreboard();
  private readonly firstResults: TestResult[][] = [];
  private head = new Uint8Array(0);
  private fips: FipsResult | undefined;
  private words = 0;
  private passingLempelZiv = 0;

  add({ bytes, results, lempelZiv, fips }: JobResult): void {
    if (this.sequences++ === 0) this.head = bytes.slice(0, HEAD_BYTES);
    if (this.sequences <= KEPT_SEQUENCES) this.firstResults.push(results);
    this.scoreboard.add(results);
    if (fips) this.fips = this.fips ? addFips(this.fips, fips) : fips;
    if (lempelZiv) {
      this.words += lempelZiv.words;
      if (lempelZiv.pValue >= ALPHA) this.passingLempelZiv++;
    }
  }

  summary(
    bits: number,
  ): Pick<LabSummary, 'sequences' | 'verdict' | 'tests' | 'firstResults' | 'lempelZiv' | 'fips' | 'head'> {
    const { sequences, words, fips, head } = this;
    return {
      sequences,
      ...this.scoreboard.judge(bits),
      firstResults: [...this.firstResults],
      lempelZiv: words > 0 ? { meanWords: words / sequences, passing: this.passingLempelZiv } : undefined,
      fips,
      head,
    };
  }
}
