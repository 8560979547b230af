import { expect, test } from 'vitest';
import { readingsOf } from '../../src/bench/engine/pace.ts';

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
