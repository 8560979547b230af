import { expect, test } from 'vitest';
import { readingsOf } from '../../src/bench/engine/pace.ts';

test('other rows’ interruptions are not taken for a slower device', () => {
  const slices = Array.from({ length: 24 }, (_, turn) => {
    const row = turn % 6;
    const stallMs = row > 0 && turn >= 6 ? 3 + (turn % 4) : 0;
    return { row: `${row}`, ms: 2 + stallMs, operations: 100, stallMs, leftMs: 0 };
  });
  const times = [...readingsOf(slices, new Map()).values()].map(({ log }) => Math.round(Math.exp(log)));
  expect(times).toEqual(Array(6).fill(20_000));
});

test('a row is not made faster by what slowed only the others', () => {
  // Fresh pages double the time of all but the first row, in most rounds.
  const slices = Array.from({ length: 30 }, (_, turn) => {
    const row = turn % 6;
    const ms = row > 0 && turn >= 8 && turn < 26 ? 2 : 1;
    return { row: `${row}`, ms, operations: 1, stallMs: 0, leftMs: 0 };
  });
  expect(Math.exp(readingsOf(slices, new Map()).get('0').log)).toBeCloseTo(1e6, -4);
});

test.each([8, 9, 10, 11, 12, 13, 14, 15, 16, 17])(
  'ratios hold in a heat where the device is fast for only the first %s of 36 turns',
  (fastTurns) => {
    const costs = [1, 2, 3, 5, 8, 13];
    const slices = Array.from({ length: 36 }, (_, turn) => {
      const row = (turn + Math.floor(turn / 6) * 5) % 6;
      const ms = costs[row] * (turn < fastTurns ? 1 : 2);
      return { row: `${row}`, ms, operations: 1, stallMs: 0, leftMs: 0 };
    });
    const scales = [...readingsOf(slices, new Map())].map(([row, { log }]) => Math.exp(log) / costs[row]);
    expect(Math.max(...scales) / Math.min(...scales)).toBeLessThan(1.03);
  },
);
