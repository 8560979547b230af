import { total } from '../distributions.ts';
import type { TestName, TestResult } from '../tests.ts';
import type { LabSummary, Standing, Tally, TestSummary } from './types.ts';
import { addToTally, judge, newTally } from './verdict.ts';

const WORST_FIRST: Standing[] = ['failed', 'flagged', 'passed'];

/** Gathers the fifteen tests' results over any number of sequences, in constant memory. */
export class Scoreboard {
  private readonly tests = new Map<TestName, { tallies: Tally[]; skipped?: TestSummary['skipped'] }>();

  add(results: TestResult[]): void {
    for (const { test, pValues, skipped, caveat } of results) {
      const record = this.tests.get(test) ?? { tallies: [] };
      this.tests.set(test, record);
      const reason = skipped ?? caveat;
      if (reason !== undefined) {
        record.skipped = { reason, ...record.skipped, sequences: (record.skipped?.sequences ?? 0) + 1 };
        continue;
      }
      for (const [i, pValue] of pValues.entries()) {
        record.tallies[i] ??= newTally();
        addToTally(record.tallies[i], pValue);
      }
    }
  }

  judge(bits: number): Pick<LabSummary, 'verdict' | 'tests'> {
    const count = total([...this.tests.values()].map(({ tallies }) => tallies.length));
    const tests = [...this.tests].map(([test, { tallies, skipped }]): TestSummary => {
      const statistics = tallies.map((tally) => judge(tally, test, bits, count));
      const worst = WORST_FIRST.find((standing) => statistics.some(({ status }) => status === standing));
      return { test, status: worst ?? 'skipped', statistics, skipped };
    });
    if (count === 0) return { verdict: 'none', tests };
    return { verdict: tests.some(({ status }) => status === 'failed') ? 'failed' : 'passed', tests };
  }
}
