import { expect, test } from 'vitest';
import { Scoreboard } from '../../src/randomness/lab/scoreboard.ts';
import { seededBytes } from '../support/bytes.ts';

const words = new Uint32Array(seededBytes('verdict', 4 << 20).buffer);
let used = 0;
const uniform = () => (words[used++ % words.length] + 0.5) / 2 ** 32;

/** 188 statistics, of which the first is `suspect` and the rest are uniform. */
function judged(sequences, suspect = uniform) {
  const scoreboard = new Scoreboard();
  for (let i = 0; i < sequences; i++) {
    const rest = [];
    while (rest.length < 187) rest.push(uniform());
    scoreboard.add([
      { test: 'frequency', pValues: [suspect(i)] },
      { test: 'nonOverlappingTemplate', pValues: rest },
    ]);
  }
  return scoreboard.judge(1_000_000);
}

test.each([
  [1, 1000],
  [10, 400],
  [55, 100],
])('with %i good sequences, many runs have a flag but at most one in 100 fails', (sequences, count) => {
  const runs = Array.from({ length: count }, () => judged(sequences));
  expect(runs.filter(({ tests }) => tests[1].status === 'flagged').length).toBeGreaterThan(count / 3);
  expect(runs.filter(({ verdict }) => verdict === 'failed').length).toBeLessThanOrEqual(count / 100);
});

test.each([
  ['one sequence in 20 failing', 1000, (i) => (i % 20 === 0 ? 0.005 : uniform())],
  ['p-values that are all high', 100, () => 0.5 + uniform() / 2],
  ['one extreme p-value among many', 1000, (i) => (i === 500 ? 1e-12 : uniform())],
  ['an extreme p-value in a lone sequence', 1, () => 1e-7],
])('%s fails', (_, sequences, suspect) => {
  const { verdict, tests } = judged(sequences, suspect);
  expect([verdict, tests[0].status]).toEqual(['failed', 'failed']);
});

test('proportion and uniformity follow section 4.2', () => {
  const spread = (failing) =>
    judged(1000, (i) => (i < failing ? 0.001 : 0.01 + (0.99 * i) / 1000)).tests[0].statistics[0];
  // The standard's example puts the bound for 1,000 sequences at 0.9805607.
  expect([19, 20].map((failing) => spread(failing).status)).toEqual(['passed', 'flagged']);
  const { bins, uniformity } = judged(100, (i) => (i < 5 ? 1 : (i + 1) / 100 - 0.001)).tests[0].statistics[0];
  expect(bins).toEqual([5, 10, 10, 10, 10, 10, 10, 10, 10, 15]);
  // A chi-square of 5 on 9 degrees of freedom.
  expect(uniformity).toBeCloseTo(0.834308, 6);
  expect(judged(54).tests[0].statistics[0].uniformity).toBeUndefined();
});

test('skipped and unreliable results count for nothing', () => {
  const scoreboard = new Scoreboard();
  scoreboard.add([{ test: 'serial', pValues: [0, 0], caveat: 'too short' }]);
  scoreboard.add([{ test: 'serial', pValues: [], skipped: 'shorter still' }]);
  expect(scoreboard.judge(100)).toEqual({
    verdict: 'none',
    tests: [
      { test: 'serial', status: 'skipped', statistics: [], skipped: { sequences: 2, reason: 'too short' } },
    ],
  });
});
