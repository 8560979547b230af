// One heat of a race: check each row, warm up, take turns in shuffled rounds, and check again.

import { sum } from 'simple-statistics';
import { formatDuration } from '../report/format.ts';
import type { Result } from '../report/schema.ts';
import { sampleCycles } from './calibration.ts';
import { type Entrant, enter, fewestOf, LONG_CALL_MS } from './entrant.ts';
import { freeingCosts } from './freeing.ts';
import { errorResult } from './outcome.ts';
import { CYCLES, type Slice } from './pace.ts';
import { poolsOf, turnsOf } from './races.ts';
import { Rota, type Turn } from './rota.ts';
import { sink } from './sampler.ts';
import type { Schedule } from './schedule.ts';
import { hasSettled, type Settler } from './settling.ts';
import { type Case, type Context, NotRun, type Subject } from './suite.ts';

export interface HeatPlan {
  /** How long it should take. */
  ms: number;
  /** The fewest samples of each row, which it takes however long they last. */
  samples: number;
  /** If those would take longer than this, rows that are far too slow to win give way. */
  allowanceMs: number;
  /** If they would end after this moment, there is no heat. */
  lastMs: number;
  settler: Settler;
  /** How much of their full time the settler's searches get, from 0 to 1. */
  searchShare: number;
  /** How many memories its rows may hold at a time. */
  memories: number;
}

export interface Heat {
  /** Each pool's samples, in the order taken. Only rows that passed their last check have any. */
  pools: Slice[][];
  facts: Map<string, Pick<Subject, 'flags' | 'details'>>;
  /** The rows that have no figure. */
  gaps: Result[];
  /** What the samples leave out of each of a row's calls, in nanoseconds. */
  freeing: Map<string, number>;
  /** What it takes to prepare, settle and check the rows, and what one sample of each takes. */
  overheadMs: number;
  roundMs: number;
}

/** However long the warm-up took, the samples get this much of a heat's time. A few rounds cannot show the pace. */
const SAMPLING_SHARE = 0.3;
/** A row that takes so many times as long as the fastest could not have won. */
const HOPELESS = 3;
/** Longer calls settle within the first few. */
const SETTLING_CALL_MS = 50;
/** How often it reports its progress, and looks whether the tab has been hidden. */
const BATCH_MS = 50;

class Pool {
  private readonly heat: Heat;
  private readonly plan: HeatPlan;
  private readonly context: Context;
  private readonly schedule: Schedule;
  private readonly prepared: Subject[] = [];
  private readonly slices: Slice[] = [];
  private entrants: Entrant[] = [];

  constructor(heat: Heat, plan: HeatPlan, context: Context, schedule: Schedule) {
    this.heat = heat;
    this.plan = plan;
    this.context = context;
    this.schedule = schedule;
  }

  /** Adds its rows to the heat. Gives false if it is stopped, or out of time, before each has its samples. */
  async run(cases: Case[]): Promise<boolean> {
    const { schedule, plan, heat } = this;
    const startMs = schedule.elapsedMs;
    try {
      for (const row of cases) {
        if (this.context.signal.aborted || schedule.elapsedMs > plan.lastMs) return false;
        await schedule.whileVisible(() => this.admit(row));
      }
      await this.rehearse();
      if (plan.allowanceMs < Infinity) await this.dropHopeless();
      if (schedule.elapsedMs + this.leastMs > plan.lastMs) return false;

      const verifyMs = sum(this.entrants.map((entrant) => entrant.verifyMs));
      const lastMs = Math.min(startMs + plan.allowanceMs, plan.lastMs);
      const spareMs = await this.settle(lastMs - this.leastMs);
      const overheadMs = schedule.elapsedMs - startMs + verifyMs - spareMs;
      const fewestMs = Math.min(SAMPLING_SHARE * plan.ms, lastMs - verifyMs - schedule.elapsedMs);
      const leftMs = startMs + plan.ms - verifyMs - schedule.elapsedMs;
      if (!(await this.takeSamples(Math.max(fewestMs, leftMs)))) return false;

      for (const entrant of this.entrants) await this.attempt(entrant, entrant.subject.verify);
      const freeing = freeingCosts(
        this.entrants.map(({ sampler }) => sampler.outputs),
        schedule.clock,
      );
      for (const [i, { key, subject }] of this.entrants.entries()) {
        heat.facts.set(key, { flags: subject.flags, details: subject.details });
        heat.freeing.set(key, freeing[i]);
      }
      heat.pools.push(this.slices.filter(({ row }) => row === CYCLES || heat.facts.has(row)));
      heat.overheadMs += overheadMs;
      heat.roundMs += sum(this.entrants.map(({ sampler }) => sampler.costMs(0)));
      return true;
    } finally {
      sink.output = undefined;
      for (const subject of this.prepared.splice(0)) await subject.dispose?.();
      this.entrants = [];
    }
  }

  private async admit(row: Case): Promise<void> {
    try {
      const subject = await row.prepare(this.context);
      this.prepared.push(subject);
      const settling = this.plan.settler.begin(row, this.plan.searchShare);
      this.entrants.push(await enter(settling, subject, this.schedule.clock, this.context));
    } catch (error) {
      this.heat.gaps.push(errorResult(row, error));
    }
  }

  private expel(entrant: Entrant, error: unknown): void {
    this.entrants = this.entrants.filter((other) => other !== entrant);
    this.heat.gaps.push(errorResult(entrant.row, error));
  }

  private async attempt<Value>(entrant: Entrant, work: () => Value): Promise<Awaited<Value> | undefined> {
    try {
      return this.entrants.includes(entrant) ? await work() : undefined;
    } catch (error) {
      this.expel(entrant, error);
    }
  }

  private get leastMs(): number {
    const { samples } = this.plan;
    return sum(
      this.entrants.map(
        (entrant) => fewestOf(entrant, samples) * entrant.sampler.costMs(0) + entrant.verifyMs,
      ),
    );
  }

  /** Goes by speed alone, so it favours no library, and takes no row that could have won. */
  private async dropHopeless(): Promise<void> {
    const { schedule, plan } = this;
    const slowestFirst = [...this.entrants].sort((a, b) => b.sampler.callMs - a.sampler.callMs);
    const limitMs = HOPELESS * Math.max(LONG_CALL_MS / 10, slowestFirst.at(-1)?.sampler.callMs ?? 0);
    for (const entrant of slowestFirst) {
      const { sampler } = entrant;
      if (
        this.leastMs <= Math.min(plan.allowanceMs, plan.lastMs - schedule.elapsedMs) ||
        sampler.callMs < limitMs
      )
        return;
      await this.attempt(entrant, () => sampler.tryAgain());
      if (sampler.callMs < limitMs || !this.entrants.includes(entrant)) continue;
      const reason = `One call takes about ${formatDuration(1e6 * sampler.callMs)}, over ${HOPELESS} times as long as the fastest. A longer run would include it.`;
      this.expel(entrant, new NotRun('skipped', reason));
    }
  }

  /** Runs a rota in batches, and only while the tab is visible. */
  private async follow(
    rota: Rota,
    entrants: () => Entrant[],
    play: (turn: Turn) => Promise<unknown>,
    afterBatch?: (wasVisible: boolean) => void,
  ): Promise<void> {
    const { schedule } = this;
    const batch = async (): Promise<'more' | 'over'> => {
      for (const endMs = schedule.elapsedMs + BATCH_MS; schedule.elapsedMs < endMs; ) {
        const turn = rota.next(entrants());
        if (!turn) return 'over';
        await play(turn);
      }
      return 'more';
    };
    for (let state: string | undefined; state !== 'over' && !this.context.signal.aborted; ) {
      state = await schedule.whileVisible(batch);
      afterBatch?.(!!state);
    }
  }

  /** By turns, so that an optimising compiler can finish one row's code while the others run. */
  private warmUp(rota: Rota, isCold: (entrant: Entrant) => boolean): Promise<void> {
    return this.follow(
      rota,
      () => this.entrants.filter((entrant) => !entrant.subject.oneOff && isCold(entrant)),
      async (entrant) => {
        if (entrant === CYCLES) return sampleCycles(this.schedule.clock);
        const turn = await this.attempt(entrant, () => entrant.sampler.rehearse());
        if (turn) entrant.settling.turns.push(turn);
      },
    );
  }

  /** One turn each, which shows how long its calls take. A long call warms itself up. */
  private rehearse(): Promise<void> {
    return this.warmUp(new Rota(this.schedule, 0, 1), ({ sampler }) => sampler.callMs < LONG_CALL_MS);
  }

  /** Ends by `lastMs`, and gives how much of its time a later heat can do without. */
  private async settle(lastMs: number): Promise<number> {
    await this.warmUp(
      new Rota(this.schedule, lastMs - this.schedule.elapsedMs, 0),
      ({ sampler, settling }) => sampler.callMs < SETTLING_CALL_MS && !hasSettled(settling),
    );
    return this.plan.settler.finish(this.entrants.map(({ settling }) => settling));
  }

  private async takeSamples(ms: number): Promise<boolean> {
    const { schedule } = this;
    const rota = new Rota(schedule, ms, this.plan.samples);
    const batch: Slice[] = [];
    const play = async (turn: Turn): Promise<void> => {
      const sample = await (turn === CYCLES
        ? sampleCycles(schedule.clock)
        : this.attempt(turn, () => turn.sampler.sample(0)));
      if (!sample) return;
      batch.push(
        turn === CYCLES
          ? { ...sample, row: turn, leftMs: 0 }
          : { ...sample, row: turn.key, leftMs: await schedule.drain() },
      );
    };
    await schedule.drain();
    // Even a heat of a few long calls reads the clock rate on both sides of them.
    await play(CYCLES);
    await this.follow(
      rota,
      () => this.entrants,
      play,
      (wasVisible) => {
        for (const slice of batch.splice(0)) {
          if (wasVisible) this.slices.push(slice);
          else rota.count(slice.row, -1);
        }
      },
    );
    this.slices.push({ row: CYCLES, ...sampleCycles(schedule.clock), leftMs: 0 });
    return rota.hasEnough(this.entrants);
  }
}

/** Gives nothing unless every row has had its samples, or has a reason of its own for having none. */
export async function runHeat(
  cases: Case[],
  plan: HeatPlan,
  context: Context,
  schedule: Schedule,
): Promise<Heat | undefined> {
  const { sliceMs, tickMs } = schedule.clock;
  const shortestMs = cases.length * ((plan.samples + 2) * (sliceMs + tickMs));
  if (schedule.elapsedMs + shortestMs > plan.lastMs) return;
  const heat: Heat = {
    pools: [],
    facts: new Map(),
    gaps: [],
    freeing: new Map(),
    overheadMs: 0,
    roundMs: 0,
  };
  const endMs = schedule.elapsedMs + plan.ms;
  let turnsLeft = turnsOf(cases);
  for (const pool of poolsOf(cases, plan.memories)) {
    const turns = turnsOf(pool);
    const ms = ((endMs - schedule.elapsedMs) * turns) / turnsLeft;
    const allowanceMs = (plan.allowanceMs * turns) / turnsOf(cases);
    if (!(await new Pool(heat, { ...plan, ms, allowanceMs }, context, schedule).run(pool))) return;
    turnsLeft -= turns;
  }
  return heat;
}
