// What a suite is made of.
import type { Host } from './host.ts';
import type { Result, Row } from './report.ts';
import type { Schedule } from './schedule.ts';
import type { Settings } from './settings.ts';

/** Thrown to leave a row without a figure. Any other error makes it `failed`. */
export class NotRun extends Error {
  readonly status: 'unsupported' | 'skipped';

  constructor(status: 'unsupported' | 'skipped', reason: string) {
    super(reason);
    this.status = status;
  }
}

/** Something ready to be timed. */
export interface Subject {
  /** One operation. It returns its output, which the timing loop consumes and, if a promise, awaits. */
  call(): unknown;
  /** A running count, where one call does a varying number of operations. */
  operationsDone?(): number;
  /** Throws unless a known answer comes out right. It runs before warm-up and again after timing. */
  verify(): void | Promise<void>;
  /** A cheap guess at one call's length, where even one call might take over a second. */
  predictedMs?: number;
  /** A cost paid once, such as a cold start or building tables: it gets no warm-up and the fewest samples. */
  oneOff?: boolean;
  details?: Result['details'];
  flags?: Result['flags'];
  /** Frees instances, tables and devices when the stage ends. */
  dispose?(): void | Promise<void>;
}

export interface Context {
  settings: Settings;
  host: Host;
  signal: AbortSignal;
}

/** One row to measure. */
export interface Case extends Row {
  prepare(context: Context): Promise<Subject>;
}

/** Cases that are held in memory together, and timed in shuffled rounds so that drift hits them alike. */
export interface TimedStage {
  title: string;
  cases: Case[];
  /** Takes the fewest samples, for an early figure that a later stage replaces. */
  preview?: boolean;
  /** Its share of the budget, against other stages. The default is the number of its cases. */
  weight?: number;
}

/** Work that is not a timed loop: a statistical test, an endurance run. */
export interface TaskStage {
  title: string;
  weight: number;
  /** Yields rows, each of which replaces any earlier one with its key. It should end within `seconds`. */
  run(context: Context, seconds: number, schedule: Schedule): AsyncIterable<Result>;
}

export type Stage = TimedStage | TaskStage;

/** A suite's labels. Its stages load on demand, so that listing suites bundles none of them. */
export interface Suite {
  id: string;
  title: string;
  description: string;
  /** The time budget, and that of the long form. */
  seconds: number;
  longSeconds?: number;
  stages(context: Context): Promise<Stage[]>;
}

/** Skips a call of over a second, unless the long form was asked for. */
export function refuseSlowCall(predictedMs: number, settings: Settings): void {
  if (predictedMs <= 1000 || settings.long) return;
  const seconds = (predictedMs / 1000).toPrecision(2);
  throw new NotRun('skipped', `One call would take about ${Number(seconds)} s. The long form includes it.`);
}

export function budgetSeconds(suite: Suite, { seconds, long }: Pick<Settings, 'seconds' | 'long'>): number {
  return seconds ?? (long ? (suite.longSeconds ?? 10 * suite.seconds) : suite.seconds);
}
