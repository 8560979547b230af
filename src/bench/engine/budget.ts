// Shares a run's time among its races, and each race's among its heats.

import { sum } from 'simple-statistics';
import type { Settings } from '../report/settings.ts';
import type { HeatPlan } from './heat.ts';
import { type Ledger, standingOf, stillIn } from './ledger.ts';
import { type Race, turnsOf } from './races.ts';
import { Settler } from './settling.ts';
import { MIN_SAMPLES } from './statistics.ts';

export const MAX_HEATS = 8;
/** For each turn of a row in a heat: less would leave its code cold, and more adds little, unless a budget asks for it. */
const TURN_MS = { least: 15, wanted: 30, most: 100, mostIfAsked: 250, preview: 25 };
const LATER_SAMPLES = 3;
/** The most of the budget that an early figure is worth. */
const PREVIEW_SHARE = 0.1;
/** The most of a race's time that finding how its rows settle is worth. */
const SEARCH_SHARE = 0.3;

type Plan = Omit<HeatPlan, 'memories'>;

const shareOf = (searchMs: number, raceMs: number): number =>
  Math.min(1, (SEARCH_SHARE * raceMs) / searchMs || 0);

export class RaceBudget {
  private readonly ledger: Ledger;
  private readonly races: Race[];
  private readonly endMs: number;
  private readonly mostTurnMs: number;
  private readonly settler: Settler;

  /** The races must be over by `endMs`. */
  constructor(ledger: Ledger, races: Race[], endMs: number, { seconds, long }: Settings) {
    this.ledger = ledger;
    this.races = races;
    this.endMs = endMs;
    this.mostTurnMs = seconds || long ? TURN_MS.mostIfAsked : TURN_MS.most;
    this.settler = new Settler(ledger.goals);
  }

  previewPlan({ cases }: Race): Plan {
    const ms = cases.length * TURN_MS.preview;
    const lastMs = PREVIEW_SHARE * this.endMs + 1000;
    // What so brief a search finds is not kept.
    const settler = new Settler();
    const searchShare = shareOf(settler.searchMs(cases), ms);
    return { ms, samples: MIN_SAMPLES, allowanceMs: Infinity, lastMs, settler, searchShare };
  }

  /** Whether a race has time for another heat. */
  isDue(race: Race, nowMs: number): boolean {
    if (this.isOver(race)) return false;
    const { heats, overheadMs, roundMs } = standingOf(this.ledger, race);
    const turns = turnsOf(stillIn(this.ledger, race.cases));
    const shortestMs = overheadMs + Math.max(turns * TURN_MS.least, LATER_SAMPLES * roundMs);
    return heats.length === 0 || this.leftMs(race, nowMs) >= shortestMs;
  }

  /**
   * The next heat of a race that is due. A first heat may take from the later heats of every race, since a
   * figure for each comes before closer figures for some.
   */
  plan(race: Race, nowMs: number): Plan {
    const { settler } = this;
    const { heats, overheadMs, roundMs } = standingOf(this.ledger, race);
    const cases = stillIn(this.ledger, race.cases);
    const turns = turnsOf(cases);
    const leftMs = this.leftMs(race, nowMs);
    const isFirst = heats.length === 0;

    const wantedMs = overheadMs + Math.max(turns * TURN_MS.wanted, 2 * LATER_SAMPLES * roundMs);
    const searchShare = shareOf(settler.searchMs(cases), leftMs);
    const searchMs = searchShare * settler.searchMs(cases);
    const restMs = leftMs - searchMs;
    const count = Math.min(MAX_HEATS - heats.length, Math.max(1, Math.round(restMs / wantedMs)));
    return {
      ms: searchMs + Math.min(restMs / count, Math.max(wantedMs, overheadMs + turns * this.mostTurnMs)),
      settler,
      searchShare,
      samples: isFirst ? MIN_SAMPLES : LATER_SAMPLES,
      allowanceMs: isFirst ? leftMs : Infinity,
      lastMs: this.endMs,
    };
  }

  private isOver(race: Race): boolean {
    const { ledger } = this;
    return stillIn(ledger, race.cases).length === 0 || standingOf(ledger, race).heats.length >= MAX_HEATS;
  }

  private leftMs(race: Race, nowMs: number): number {
    const owedMs = sum(this.races.map((other) => this.owedMs(other)));
    return Math.max(0, ((this.endMs - nowMs) * this.owedMs(race)) / owedMs || 0);
  }

  /** What is left of its share of the whole. A race that can use no more leaves that to the others. */
  private owedMs(race: Race): number {
    if (this.isOver(race)) return 0;
    const { spentMs } = standingOf(this.ledger, race);
    return Math.max(0, (this.endMs * race.weight) / sum(this.races.map(({ weight }) => weight)) - spentMs);
  }
}
