import fc from 'fast-check';
import { expect, test } from 'vitest';
import { barScale } from '../../web/components/bar-scale.ts';

test('linear bars are proportional, and the longest fills the track', () => {
  const { at } = barScale('linear', [10, 40]);
  expect([at(10), at(20), at(40)]).toEqual([0.25, 0.5, 1]);
});

test('a logarithmic track spans whole decades', () => {
  const { at, decades } = barScale('logarithmic', [3, 7000]);
  expect(decades).toBe(4);
  expect([at(1), at(100), at(10_000)]).toEqual([0, 0.5, 1]);
});

test('every bar has a length, fits, and keeps its order', () => {
  const values = fc.array(fc.double({ min: 1e-6, max: 1e9, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(fc.constantFrom('linear', 'logarithmic'), values, (scale, given) => {
      const lengths = given.sort((a, b) => a - b).map(barScale(scale, given).at);
      expect(lengths[0]).toBeGreaterThan(0);
      expect(lengths.at(-1)).toBeLessThanOrEqual(1);
      expect(lengths).toEqual([...lengths].sort((a, b) => a - b));
    }),
  );
});
