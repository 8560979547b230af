// Runs work in a worker, and starts another if a user's code locks that one up or brings it down.

import { countDown } from '../../runtime/deadline.ts';
import { messageOf } from '../../runtime/errors.ts';
import type { Spawn } from '../../runtime/workers.ts';
import { type Ledger, type RunOptions, relay } from '../engine/index.ts';
import { hangText, type Lookout, patienceFor } from '../field/guard.ts';
import type { Report, Settings } from '../report/index.ts';
import { withFirstUses } from './first-uses.ts';
import { lending } from './lending.ts';
import type { Parent, Tasks, Watcher } from './tasks.ts';

/** The worker's own watch comes first, as it costs no restart. */
const EXTRA_SECONDS = 2;
/** How long a stopped worker may take to hand in its last figures. One long call can hold it up. */
const STOP_GRACE_MS = 3000;
/** A worker's last messages can arrive after the news of its death. */
const LAST_WORDS_MS = 100;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function supervise<Value>(
  spawn: Spawn<Tasks>,
  seconds: number,
  faults: Lookout['faults'],
  work: (tasks: Tasks, watcher: Watcher) => Promise<Value>,
): Promise<Value> {
  for (;;) {
    const { tasks, crashed, terminate } = spawn();
    let suspect: string | undefined;
    let cancel: (() => void) | undefined;
    let watching: (name?: string) => void = () => {};
    const hung = new Promise<string>((resolve) => {
      watching = (name) => {
        cancel?.();
        suspect = name ?? suspect;
        if (name) cancel = countDown(seconds + EXTRA_SECONDS, () => resolve(hangText(seconds)));
      };
    });
    const died = crashed.catch((error) => pause(LAST_WORDS_MS).then(() => messageOf(error)));
    try {
      const done = work(tasks, {
        watching: (name) => watching(name),
        hung: (name) => void faults.set(name, hangText(seconds)),
      }).then((value) => ({ value }));
      const outcome = await Promise.race([done, hung, died]);
      if (typeof outcome !== 'string') return outcome.value;
      if (!suspect || faults.has(suspect)) throw new Error(outcome);
      faults.set(suspect, outcome);
    } finally {
      watching = () => {};
      cancel?.();
      terminate();
    }
  }
}

/** What the worker's modules hold. None of their code runs on this thread. */
export function describeModules(spawn: Spawn<Tasks>): ReturnType<Tasks['describe']> {
  const faults: Lookout['faults'] = new Map();
  return supervise(spawn, patienceFor({}), faults, (tasks, watcher) =>
    lending(watcher, (lent) => tasks.describe(lent, faults)),
  );
}

/**
 * Runs each leg of a benchmark in a fresh worker, since compiled code and the layout of memory differ from one to
 * the next. After a restart it goes on from the race that it was in. Gives no report if it is stopped before it has one.
 */
export async function runInWorker(
  spawn: Spawn<Tasks>,
  settings: Settings,
  { signal = new AbortController().signal, onProgress, onReport, host }: RunOptions,
): Promise<Report | undefined> {
  const faults: Lookout['faults'] = new Map();
  let latest: Report | undefined;
  let ended = false;
  const stopped = new Promise((resolve) =>
    signal.aborted ? resolve(0) : signal.addEventListener('abort', resolve),
  );
  let grace: ReturnType<typeof setTimeout> | undefined;
  const abandoned = new Promise<Report | undefined>((resolve) => {
    void stopped.then(() => {
      if (!ended) grace = setTimeout(() => resolve(latest), STOP_GRACE_MS);
    });
  });
  const runLeg = (ledger?: Ledger): Promise<Report | Ledger | undefined> =>
    supervise(spawn, patienceFor(settings), faults, (tasks, watcher) => {
      // Snapshots travel on a port of their own, so one may arrive after the end.
      const parent: Parent = {
        ...watcher,
        battery: async () => host?.battery?.(),
        onProgress: (progress) => ended || onProgress?.(progress),
        onReport(report) {
          latest = report;
          if (!ended) onReport?.(report);
        },
        onCheckpoint(checkpoint) {
          ledger = checkpoint;
        },
      };
      void stopped.then(() => tasks.stop()).catch(() => {});
      return lending(parent, (lent) => Promise.race([tasks.run(settings, lent, faults, ledger), abandoned]));
    });
  try {
    const report = await relay<Report | undefined>(runLeg);
    return report?.complete ? await withFirstUses(report, spawn, { signal, onProgress }) : report;
  } finally {
    ended = true;
    clearTimeout(grace);
  }
}
