// From a race's heats to each row's figure and interval. Times are logarithms until the end.
import { median, quantile, sum } from 'simple-statistics';
import type { Interval } from '../report/schema.ts';
import { CYCLES, type Readings, USUAL, usualKind, type Value } from './pace.ts';
import { ownStalls } from './stalls.ts';

export interface Estimate {
  /** Nanoseconds for one operation of each row. */
  figures: Map<string, Interval>;
  /** The same from the odd heats and from the even ones, for each row that has both. */
  halves: Map<string, Interval[]>;
  /** How far the slowest and the fastest heat were from the middle, as a fraction. */
  wander: number;
}

/** A few heats say little of their own spread, so it is weighed against this much, as if from so many more. */
const PRIOR = { spread: 0.015, heats: 3 };
/** What all the heats of a run share, such as the process's layout, and so cannot show. */
const SHARED_ERROR = 0.015;
/** Student's t at 97.5%, from 3 degrees of freedom. */
const STUDENT = [3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

/** Hodges and Lehmann's estimate, which neither follows an odd heat nor jumps between two kinds of heat. */
const centreOf = (logs: number[]): number =>
  median(logs.flatMap((a, i) => logs.slice(i).map((b) => (a + b) / 2)));

function intervalOf(all: Value[], extra: Value = { log: 0, error: 0 }): Interval {
  const usual = usualKind(all, ({ log }) => log);
  // Up to half of the heats may be of another kind, as when code was never optimised, and are set aside.
  const values = usual.length >= all.length / 2 ? usual : all;
  const count = values.length;
  const centre = centreOf(values.map(({ log }) => log));
  const gaps = values.map(({ log }) => Math.abs(log - centre)).sort((a, b) => b - a);
  // One odd heat does not move the centre, so it does not widen the interval either.
  if (count >= 4) gaps[0] = gaps[1];
  const prior = Math.hypot(PRIOR.spread, median(values.map(({ error }) => error)));
  const variance = (PRIOR.heats * prior ** 2 + sum(gaps.map((gap) => gap ** 2))) / (PRIOR.heats + count - 1);
  const student = STUDENT[Math.min(count, STUDENT.length) - 1];
  const reach = Math.hypot(student * Math.sqrt(variance / count), SHARED_ERROR, 2 * extra.error);
  const log = centre + extra.log;
  return { median: Math.exp(log), low: Math.exp(log - reach), high: Math.exp(log + reach) };
}

export function estimate(heats: Readings[]): Estimate {
  const rows = [...new Set(heats.flatMap((heat) => [...heat.keys()]))];
  const readings = new Map(rows.map((row) => [row, heats.flatMap((heat) => heat.get(row) ?? [])]));
  const usual = new Map([...readings].map(([row, own]) => [row, median(own.map(({ log }) => log))]));
  const paces = heats.map((heat) => {
    // A few rows would each set the pace that they are judged by, so there the clock rate has a say too.
    const lags = [...heat].flatMap(([row, { log }]) =>
      row !== CYCLES || heat.size <= 3 ? log - (usual.get(row) as number) : [],
    );
    return lags.length > 0 ? quantile(lags, USUAL) : 0;
  });
  // The figures are for the pace of the calmer heats.
  const calm = quantile(paces, USUAL);

  const figures = new Map<string, Interval>();
  const halves = new Map<string, Interval[]>();
  for (const [row, own] of readings) {
    const values = heats.flatMap((heat, i) => {
      const reading = heat.get(row);
      return reading ? { log: reading.log - paces[i] + calm, error: reading.error } : [];
    });
    const rivals = [...readings.values()].filter((other) => other !== own);
    const extra = row === CYCLES ? undefined : ownStalls(own, rivals);
    figures.set(row, intervalOf(values, extra));
    if (values.length > 1 && row !== CYCLES)
      halves.set(
        row,
        [0, 1].map((parity) =>
          intervalOf(
            values.filter((_, i) => i % 2 === parity),
            extra,
          ),
        ),
      );
  }
  return { figures, halves, wander: Math.expm1((Math.max(...paces) - Math.min(...paces)) / 2) };
}
