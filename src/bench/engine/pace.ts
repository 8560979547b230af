// Reads a heat's samples, allowing for the pace of the device around each. Times are logarithms throughout.
import { median, min, quantile, sum } from 'simple-statistics';
import { groupBy } from '../report/schema.ts';
import { nsOf, type Sample } from './sampler.ts';

/** Stands for a row in the samples of the processor's clock rate. */
export const CYCLES = 'cycles';

export interface Slice extends Sample {
  row: string;
  /** The work that it left to the event loop. */
  leftMs: number;
}

/** A logarithm, and its standard error. */
export interface Value {
  log: number;
  error: number;
}

/** One row in one heat. Its value is the nanoseconds that an operation usually takes while the device is calm. */
export interface Reading extends Value {
  /** The time that its samples spent working, and stalled beyond the usual. */
  workMs: number;
  stallMs: number;
  /** The milliseconds of each stall. */
  stalls: number[];
}

export type Readings = Map<string, Reading>;

/** How many samples on each side tell the pace. */
const NEIGHBOURS = 3;
/** Whatever disturbs a sample or a heat makes it slower, so the usual one lies well below the middle. */
export const USUAL = 0.25;
/** The device is calm within this of its usual pace. */
const CALM = 0.1;
/** Times that are further apart than this are of different kinds. */
const ALIKE = 0.25;
/** A sample of longer calls has too few to tell a stall from a slower device. */
const SHORT_CALL_NS = 500_000;
const FEWEST = 3;
const PASSES = 4;
/** From a median absolute deviation to the standard error of a quantile near the middle, times √n. */
const ERROR_PER_DEVIATION = 1.86;

/** Those that are of one kind with the usual item. */
export function usualKind<Item>(items: Item[], logOf: (item: Item) => number): Item[] {
  const usual = items.map(logOf).sort((a, b) => a - b)[Math.floor(USUAL * (items.length - 1))];
  return items.filter((item) => Math.abs(logOf(item) - usual) <= ALIKE);
}

/** An interruption is no change of pace, and what a row causes itself is added later. */
function unstalledNs(slice: Slice): number {
  const ns = nsOf({ ...slice, ms: slice.ms - slice.stallMs });
  return ns < SHORT_CALL_NS ? ns : nsOf(slice);
}

/** For each sample, the nearest ones of the other rows, just before and after it. */
function witnessesOf(slices: Slice[]): number[][] {
  // The chain of instructions feels neither the caches nor a busy sibling core.
  const rows = new Set(slices.map(({ row }) => row).filter((row) => row !== CYCLES));
  return slices.map(({ row }, index) =>
    [-1, 1].flatMap((step) => {
      const found: number[] = [];
      for (let at = index + step; slices[at] && found.length < NEIGHBOURS; at += step) {
        const other = slices[at].row;
        if (other !== CYCLES && (other !== row || rows.size === 1)) found.push(at);
      }
      return found;
    }),
  );
}

/** How much slower than usual the device was around each sample. `rows` lists each row's samples. */
function pacesOf(slices: Slice[], logs: number[], rows: number[][]): number[] {
  const witnesses = witnessesOf(slices);
  const pacesFrom = (guesses: number[], level: number): number[] => {
    const lags = [...logs];
    for (const own of rows) {
      const paced = own.map((i) => logs[i] - guesses[i]);
      const usual = quantile(paced, level);
      for (const i of own) lags[i] -= usual;
    }
    const nearLags = witnesses.map((near) => near.map((i) => lags[i]));
    return nearLags.map((near) => (near.length > 0 ? quantile(near, level) : 0));
  };
  // If the device was fast for only part of the heat, that is some rows' usual time and not the others'. Each pass
  // brings them nearer to one pace.
  let paces = logs.map(() => 0);
  for (let pass = 0; pass < PASSES; pass++) paces = pacesFrom(paces, 0.5);
  // A slower device holds them all back. Fresh memory holds back only some, and is no change of pace.
  return pacesFrom(paces, USUAL);
}

/** `freeing` is what the samples leave out of each of a row's operations, in nanoseconds. */
export function readingsOf(slices: Slice[], freeing: Map<string, number>): Readings {
  if (slices.length === 0) return new Map();
  const byRow = groupBy([...slices.keys()], (i) => slices[i].row);
  const logs = slices.map((slice) => Math.log(unstalledNs(slice)));
  const paces = pacesOf(slices, logs, [...byRow.values()]);
  const calm = quantile(paces, USUAL) + CALM;
  const level = median(paces.filter((pace) => pace <= calm));

  function readingOf(own: number[], freeingNs = 0): Reading {
    const calmest = [...own]
      .sort((a, b) => paces[a] - paces[b])
      .filter((i, rank) => rank < FEWEST || paces[i] <= calm);
    // What slowed the others may have spared this row, so it gets no speed that it never showed.
    const fastest = min(own.map((i) => logs[i]));
    const corrected = calmest.map((i) => Math.max(fastest, logs[i] - paces[i] + level));
    const clean = usualKind(corrected, (value) => value);
    const log = quantile(clean, USUAL);
    const deviation = median(clean.map((value) => Math.abs(value - log)));
    const samples = own.map((i) => slices[i]);
    const totalMs = sum(samples.map(({ ms, leftMs }) => ms + leftMs));
    const stalls = samples.map(({ stallMs, leftMs }) => stallMs + leftMs).filter((ms) => ms > 0);
    // Long calls keep their stalls, so some may be in the usual time already.
    const unusualMs = totalMs - (Math.exp(log) * sum(samples.map(({ operations }) => operations))) / 1e6;
    const stallMs = Math.max(0, Math.min(sum(stalls), unusualMs));
    return {
      log: Math.log(Math.exp(log) + freeingNs),
      error: (ERROR_PER_DEVIATION * deviation) / Math.sqrt(clean.length),
      workMs: totalMs - stallMs,
      stallMs,
      stalls,
    };
  }
  return new Map([...byRow].map(([row, own]) => [row, readingOf(own, freeing.get(row))]));
}
