// All that a run has found so far. It is plain data, so that it can pass from one worker to the next.

import { type Control, groupBy, type Result, rowKey } from '../report/schema.ts';
import { gigahertzOf } from './calibration.ts';
import { type Estimate, estimate } from './estimate.ts';
import type { Heat } from './heat.ts';
import { errorResult, rounded, rowOf, timedResult } from './outcome.ts';
import { CYCLES, type Readings, readingsOf } from './pace.ts';
import type { Race } from './races.ts';
import { nsOf } from './sampler.ts';
import type { Goal } from './settling.ts';
import type { Case } from './suite.ts';

/** A race so far. */
export interface Standing {
  /** Each pool of a heat has run at a pace of its own. */
  heats: Readings[][];
  spentMs: number;
  /** Those of its latest heat. */
  overheadMs: number;
  roundMs: number;
  /** The first leg in which it has not yet had its chance. */
  nextLeg: number;
  /** Its row whose two halves agree typically well, and how far the device's pace strayed. */
  control?: Control;
  wander?: number;
}

export interface Ledger {
  startedAt: string;
  tickMs: number;
  elapsedMs: number;
  /** When the last worker handed over, by the calendar, since each has a clock of its own. */
  handedOverAt: number;
  wasHidden: boolean;
  /** Counts the workers before this one. Each runs one heat of each race. */
  leg: number;
  /** How many of the stages that are not races are over. */
  tasksDone: number;
  standings: Map<string, Standing>;
  goals: Map<string, Goal>;
  results: Map<string, Result>;
  /** The rows that take no further part. */
  out: Set<string>;
}

export const newLedger = (tickMs: number): Ledger => ({
  startedAt: new Date().toISOString(),
  tickMs,
  elapsedMs: 0,
  handedOverAt: Date.now(),
  wasHidden: false,
  leg: 0,
  tasksDone: 0,
  standings: new Map(),
  goals: new Map(),
  results: new Map(),
  out: new Set(),
});

export function standingOf({ standings }: Ledger, { title }: Race): Standing {
  const standing = standings.get(title) ?? { heats: [], spentMs: 0, overheadMs: 0, roundMs: 0, nextLeg: 0 };
  standings.set(title, standing);
  return standing;
}

export const stillIn = ({ out }: Ledger, cases: Case[]): Case[] =>
  cases.filter((row) => !out.has(rowKey(row)));

export function retire({ results, out }: Ledger, gap: Result): void {
  results.set(rowKey(gap), gap);
  out.add(rowKey(gap));
}

export function dropRace(ledger: Ledger, { cases }: Race, error: unknown): void {
  for (const row of stillIn(ledger, cases)) retire(ledger, errorResult(row, error));
}

/** The middle one, by how far its two figures are apart. */
export const typicalOf = (controls: Control[]): Control | undefined =>
  controls.sort((a, b) => a.floor - b.floor)[controls.length >> 1];

function controlOf(cases: Case[], halves: Estimate['halves']): Control | undefined {
  return typicalOf(
    cases.flatMap((row) => {
      const [first, second] = halves.get(rowKey(row))?.map(rounded) ?? [];
      if (!first) return [];
      const floor = Math.max(first.median / second.median, second.median / first.median) - 1;
      return { ...rowOf(row), first, second, floor: Number(floor.toFixed(4)) };
    }),
  );
}

/** Brings a race's results up to date with one more heat. */
export function addHeat(ledger: Ledger, race: Race, { pools, facts, gaps, freeing, ...costs }: Heat): void {
  const standing = Object.assign(standingOf(ledger, race), costs);
  const isFirst = standing.heats.length === 0;
  // A wrong answer in any heat costs a row its figure. To have been too slow in one does not.
  for (const gap of gaps) if (isFirst || gap.status === 'failed') retire(ledger, gap);
  standing.heats.push(pools.map((slices) => readingsOf(slices, freeing)));

  const { figures, halves, wander } = estimate(standing.heats.flat());
  standing.control = controlOf(stillIn(ledger, race.cases), halves);
  standing.wander = standing.heats.length > 1 ? wander : undefined;
  const period = figures.get(CYCLES);
  const fresh = groupBy(pools.flat(), ({ row }) => row);
  for (const row of stillIn(ledger, race.cases)) {
    const key = rowKey(row);
    const earlier = isFirst ? undefined : ledger.results.get(key);
    const samples = [...(earlier?.samples ?? []), ...(fresh.get(key) ?? []).map(nsOf)];
    const { flags, details } = facts.get(key) ?? {
      ...earlier,
      flags: earlier?.flags?.filter((flag) => flag !== 'drift'),
    };
    const ghz = period && row.bytes > 0 ? gigahertzOf(period) : undefined;
    ledger.results.set(key, timedResult(row, samples, { flags, details, ghz }, figures.get(key)));
  }
}
