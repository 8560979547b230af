// A run is a relay of legs. Each leg runs one heat of every race, and a supervisor gives each a fresh worker.

import { sum } from 'simple-statistics';
import type { Host } from '../host.ts';
import { NO_TIME } from '../report/reasons.ts';
import { type Environment, type Report, rowKey } from '../report/schema.ts';
import type { Settings } from '../report/settings.ts';
import { RaceBudget } from './budget.ts';
import { warmUpCycles } from './calibration.ts';
import { Clock } from './clock.ts';
import { describeEnvironment } from './environment.ts';
import { runHeat } from './heat.ts';
import { addHeat, dropRace, type Ledger, newLedger, retire, standingOf, stillIn } from './ledger.ts';
import { errorResult } from './outcome.ts';
import { fastMemoriesIn, type Race, racesOf } from './races.ts';
import { reportOf } from './reporting.ts';
import { Schedule } from './schedule.ts';
import { budgetSeconds, type Case, type Context, NotRun, type Programme, type TaskStage } from './suite.ts';

/** How far a run has come. */
export interface Progress {
  stage: string;
  /** From 0 to 1. */
  fraction: number;
  /** At most this long: a run ends early when it has enough samples. */
  secondsLeft: number;
}

/** How to follow and stop a run. */
export interface RunOptions {
  host?: Host;
  /** Stops the run, which then resolves with what it has measured. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Receives the report so far, whenever its results change. */
  onReport?(report: Report): void;
}

export interface EngineOptions extends RunOptions {
  /** A running total of time that is not charged to the budget. */
  excused?: { lostMs: number };
  /** Hears of each point from which the leg could start again. */
  onCheckpoint?(ledger: Ledger): void;
  /** What earlier workers found. */
  ledger?: Ledger;
}

const PROGRESS_INTERVAL_MS = 200;
/** Drawing a report takes a core from the rows that are being timed. */
const REPORT_INTERVAL_MS = 1500;
/** A later worker's code comes from a cache. If starting it, or loading more, takes longer, that is a download. */
const CACHED_MS = { start: 1000, load: 400 };
/** How long the first figures wait for a download. */
const PREVIEW_WAIT_MS = 1000;

class Leg {
  private readonly suite: Programme;
  private readonly context: Context;
  private readonly options: EngineOptions;
  private readonly ledger: Ledger;
  private readonly schedule: Schedule;
  private readonly environment: Environment;
  private title = 'Loading';
  private progressAt = -Infinity;
  private reportAt = -Infinity;

  constructor(suite: Programme, settings: Settings, options: EngineOptions) {
    const { host = {}, signal = new AbortController().signal, excused } = options;
    const clock = new Clock(host.now, options.ledger?.tickMs);
    this.suite = suite;
    this.options = options;
    this.context = { settings, host, signal };
    this.ledger = options.ledger ?? newLedger(clock.tickMs);
    this.environment = describeEnvironment(host, clock);
    const budgetMs = 1000 * budgetSeconds(suite, settings);
    this.schedule = new Schedule(clock, { host, signal, excused }, budgetMs, () => this.tellProgress());
    const { elapsedMs, handedOverAt, wasHidden } = this.ledger;
    this.schedule.elapsedMs = elapsedMs + Math.min(CACHED_MS.start, Math.max(0, Date.now() - handedOverAt));
    this.schedule.wasHidden = wasHidden;
  }

  async run(): Promise<Report | Ledger> {
    const { ledger, schedule, context } = this;
    this.options.onCheckpoint?.(this.checkpoint());
    const stages = await this.uncharged(() => this.suite.stages(context));
    for (const result of this.suite.given ?? []) retire(ledger, result);
    const tasks = stages.filter((stage) => 'run' in stage);
    const [previews, races] = [true, false].map((isPreview) =>
      stages.flatMap((stage) => ('cases' in stage && !!stage.preview === isPreview ? racesOf(stage) : [])),
    );
    const [raceWeight, taskWeight] = [races, tasks].map((all) => sum(all.map(({ weight }) => weight)));
    const budget = new RaceBudget(
      ledger,
      races,
      (schedule.budgetMs * raceWeight) / (raceWeight + taskWeight),
      context.settings,
    );
    const isDue = (race: Race): boolean => ledger.tasksDone === 0 && budget.isDue(race, schedule.elapsedMs);

    warmUpCycles(schedule.clock);
    if (ledger.standings.size === 0) await this.preview(previews, budget);
    const due = races.filter(isDue);
    const memories = await this.download(due);
    for (const race of due) if (!context.signal.aborted) await this.runRace(race, budget, memories);
    if (context.signal.aborted || !races.some(isDue)) {
      await this.runTasks(tasks);
      return this.report(!context.signal.aborted);
    }
    ledger.leg++;
    return this.checkpoint();
  }

  private uncharged<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.schedule.excusing(work, this.ledger.leg === 0 ? 0 : CACHED_MS.load);
  }

  /** Fetches the races' code, and gives the number of fast memories that this leaves free. */
  private async download(races: Race[], waitMs?: number, arrived = new Set<Case>()): Promise<number> {
    const { ledger, context } = this;
    const cases = races.flatMap((race) => stillIn(ledger, race.cases));
    const fetch = async (row: Case): Promise<void> => {
      try {
        await row.download?.(context.host);
        arrived.add(row);
      } catch (error) {
        // A row that has had its heats keeps their figure.
        if (ledger.leg === 0) retire(ledger, errorResult(row, error));
        else ledger.out.add(rowKey(row));
      }
    };
    if (ledger.leg === 0) this.tellProgress('Downloading');
    await this.uncharged(() => this.schedule.waitFor(Promise.all(cases.map(fetch)), waitMs));
    const lasting = new Set(cases.flatMap(({ lastingMemory }) => lastingMemory ?? []));
    return fastMemoriesIn(this.environment.runtime) - lasting.size;
  }

  /** A row whose code is late is listed without a figure, so that no winner is named over it. */
  private async preview(races: Race[], budget: RaceBudget): Promise<void> {
    const { ledger, context, schedule } = this;
    const arrived = new Set<Case>();
    const memories = await this.download(races, PREVIEW_WAIT_MS, arrived);
    for (const race of races) {
      this.title = race.title;
      const cases = stillIn(ledger, race.cases).filter((row) => arrived.has(row));
      const heat = await runHeat(cases, { ...budget.previewPlan(race), memories }, context, schedule);
      if (!heat?.facts.size) continue;
      for (const row of stillIn(ledger, race.cases))
        ledger.results.set(rowKey(row), errorResult(row, new NotRun('skipped', NO_TIME.yet)));
      addHeat(ledger, { ...race, cases }, heat);
      ledger.standings.delete(race.title);
      this.tellReport(true);
    }
  }

  private async runRace(race: Race, budget: RaceBudget, memories: number): Promise<void> {
    const { ledger, context, schedule } = this;
    const standing = standingOf(ledger, race);
    if (standing.nextLeg > ledger.leg || !budget.isDue(race, schedule.elapsedMs)) return;
    const plan = budget.plan(race, schedule.elapsedMs);
    this.options.onCheckpoint?.(this.checkpoint());
    this.title = race.title;
    const startMs = schedule.elapsedMs;
    const heat = await runHeat(stillIn(ledger, race.cases), { ...plan, memories }, context, schedule);
    const isFirst = standing.heats.length === 0;
    if (heat) addHeat(ledger, race, heat);
    else if (isFirst && !context.signal.aborted) dropRace(ledger, race, new NotRun('skipped', NO_TIME.left));
    standing.spentMs += heat ? schedule.elapsedMs - startMs : Infinity;
    standing.nextLeg = ledger.leg + 1;
    if (heat) this.tellReport(isFirst);
  }

  /** Each has its share of the time that is left. */
  private async runTasks(tasks: TaskStage[]): Promise<void> {
    const { ledger, context, schedule } = this;
    for (; ledger.tasksDone < tasks.length && !context.signal.aborted; ledger.tasksDone++) {
      this.options.onCheckpoint?.(this.checkpoint());
      const rest = tasks.slice(ledger.tasksDone);
      const [{ title, weight, run }] = rest;
      const leftMs = Math.max(0, schedule.budgetMs - schedule.elapsedMs);
      const seconds = (leftMs * weight) / sum(rest.map((task) => task.weight)) / 1000;
      this.title = title;
      const ticker = setInterval(() => schedule.turn(), PROGRESS_INTERVAL_MS);
      try {
        for await (const result of run(context, seconds, schedule)) {
          ledger.results.set(rowKey(result), result);
          if (result.status !== 'skipped') this.tellReport(true);
          await schedule.turn();
        }
      } catch (error) {
        if (!context.signal.aborted) throw error;
      } finally {
        clearInterval(ticker);
      }
    }
  }

  private checkpoint(): Ledger {
    const { elapsedMs, wasHidden } = this.schedule;
    return Object.assign(this.ledger, { elapsedMs, wasHidden, handedOverAt: Date.now() });
  }

  private report(complete: boolean): Report {
    const { settings } = this.context;
    const libraries = this.suite.librariesIn?.([...this.ledger.results.values()]);
    return reportOf(this.checkpoint(), { complete, environment: this.environment, settings, libraries });
  }

  private tellReport(isNews: boolean): void {
    if (!isNews && this.schedule.elapsedMs - this.reportAt < REPORT_INTERVAL_MS) return;
    this.reportAt = this.schedule.elapsedMs;
    this.options.onReport?.(this.report(false));
  }

  private tellProgress(title?: string): void {
    const { elapsedMs, budgetMs } = this.schedule;
    if (!title && elapsedMs - this.progressAt < PROGRESS_INTERVAL_MS) return;
    this.progressAt = elapsedMs;
    const fraction = Math.min(1, elapsedMs / budgetMs);
    const secondsLeft = ((1 - fraction) * budgetMs) / 1000;
    this.options.onProgress?.({ stage: title ?? this.title, fraction, secondsLeft });
  }
}

/** Gives the report if the run is over, and otherwise the ledger for the next leg. */
export const runLeg = (
  suite: Programme,
  settings: Settings,
  options: EngineOptions,
): Promise<Report | Ledger> => new Leg(suite, settings, options).run();
