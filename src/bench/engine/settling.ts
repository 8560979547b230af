// JavaScript gets its last compiler only after many calls, and is often twice as slow until then. A row cannot tell
// that it is on such a plateau, so its first warm-up is a search that runs well past it. Later workers go by the
// goal that the search found.

import { quantile, sum } from 'simple-statistics';
import { rowKey } from '../report/schema.ts';
import { USUAL } from './pace.ts';
import type { Rehearsal } from './sampler.ts';
import type { Case } from './suite.ts';

/** A row has settled once its calls are this short, or it has made so many. */
export interface Goal {
  callMs: number;
  calls: number;
}

/**
 * noble's AES-GCM takes 200 ms in JavaScriptCore, and so does Node's wrapper around WebCrypto. Code that has run at
 * another size needs less, and a kernel has only its wrapper to compile.
 */
const SEARCH_MS = { cold: 250, used: 100, kernel: 30 };
/** One turn can be lucky, so it takes several that come this near to the row's usual time in the end. */
const FULL_SPEED = { turns: 2, within: 1.04 };
const MARGIN = 1.5;

const total = (turns: Rehearsal[], field: 'calls' | 'ms'): number => sum(turns.map((turn) => turn[field]));

/** The turns that it took to reach full speed, if it did. */
function upToSpeed(turns: Rehearsal[], callMs: number): Rehearsal[] | undefined {
  const last = turns.filter((turn) => turn.callMs <= callMs)[FULL_SPEED.turns - 1];
  return last && turns.slice(0, turns.indexOf(last) + 1);
}

function fullSpeedIn(turns: Rehearsal[]): number {
  const lateTimes = turns.slice(turns.length >> 1).map((turn) => turn.callMs);
  return FULL_SPEED.within * quantile(lateTimes, USUAL);
}

/** One row's warm-up in one heat. Without a goal, it is a search. */
export interface Settling {
  row: Case;
  goal?: Goal;
  mostMs: number;
  turns: Rehearsal[];
}

export function hasSettled({ goal, mostMs, turns }: Settling): boolean {
  if (total(turns, 'ms') >= mostMs) return true;
  return !!goal && (total(turns, 'calls') >= goal.calls || !!upToSpeed(turns, goal.callMs));
}

const codeOf = (row: Case): string => rowKey({ ...row, bytes: 0 });

/** Knows how far to warm each row up in one worker. */
export class Settler {
  private readonly goals: Map<string, Goal>;
  private readonly usedCode = new Set<string>();

  /** It adds to `goals`, which pass from one worker to the next. */
  constructor(goals = new Map<string, Goal>()) {
    this.goals = goals;
  }

  /** What the searches that these rows still need would take in full. */
  searchMs(cases: Case[]): number {
    return sum(cases.map((row) => (this.goals.has(this.keyOf(row)) ? 0 : this.fullMs(row))));
  }

  /** A search gets `share` of its full time. */
  begin(row: Case, share: number): Settling {
    const goal = this.goals.get(this.keyOf(row));
    return { row, goal, mostMs: (goal ? 1 : share) * this.fullMs(row), turns: [] };
  }

  /** Keeps what the warm-ups found, and gives how much of their time a later heat can do without. */
  finish(settlings: Settling[]): number {
    const warmed = settlings.filter(({ turns }) => turns.length > 0);
    let spareMs = 0;
    for (const { row, goal, turns } of warmed) {
      const { callMs, calls } = goal ?? { callMs: fullSpeedIn(turns), calls: Infinity };
      const needed = upToSpeed(turns, callMs);
      // A slow spell of the device looks like cold code, so the quickest warm-up so far is the truest.
      const fewest = needed ? Math.min(calls, MARGIN * total(needed, 'calls')) : calls;
      this.goals.set(this.keyOf(row), { callMs, calls: fewest });
      spareMs += total(turns, 'ms') - total(needed ?? turns, 'ms');
    }
    for (const { row } of warmed) this.usedCode.add(codeOf(row));
    return spareMs;
  }

  private fullMs(row: Case): number {
    if (row.memories?.length) return SEARCH_MS.kernel;
    return this.usedCode.has(codeOf(row)) ? SEARCH_MS.used : SEARCH_MS.cold;
  }

  /** A goal found after another race had run the row's code does not hold where none has. */
  private keyOf(row: Case): string {
    return `${rowKey(row)} ${this.fullMs(row)}`;
  }
}
