import { CipherbenchError } from '../../runtime/errors.ts';
import type { Helper, Spawn } from '../../workers/helper.ts';
import { randomnessTasks } from '../../workers/randomness-tasks.ts';
import type { Job, JobResult } from './types.ts';

/** Something that tests sequences. */
export interface Testers {
  /** How many jobs to keep under way. */
  capacity: number;
  test(job: Job): Promise<JobResult>;
  close(): void;
}

/** How long the caller's thread may go without a turn of its event loop, in milliseconds. */
const TURN_MS = 50;

export function inThisThread(): Testers {
  let lastTurn = performance.now();
  return {
    capacity: 1,
    async test(job) {
      if (performance.now() - lastTurn > TURN_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        lastTurn = performance.now();
      }
      return randomnessTasks.test(job);
    },
    close() {},
  };
}

/** Starts up to `most` workers as they are needed, and gives each job to the least busy. */
export function inWorkers(spawn: Spawn, most: number, onCrash: (error: unknown) => void): Testers {
  const workers: { helper: Helper; jobs: number }[] = [];
  return {
    // Results are taken in order, so a fast core needs room to run ahead of a slow one.
    capacity: 3 * most,
    async test(job) {
      if (workers.length < most && workers.every(({ jobs }) => jobs > 0)) {
        const helper = spawn();
        helper.crashed.catch(onCrash);
        workers.push({ helper, jobs: 0 });
      }
      const worker = workers.reduce((best, other) => (other.jobs < best.jobs ? other : best));
      worker.jobs++;
      try {
        return await worker.helper.tasks.randomness.test(job);
      } catch (error) {
        // An error keeps its name and message between threads, but not its class.
        const ours = error instanceof Error && error.name === 'CipherbenchError';
        throw ours ? new CipherbenchError('unsupported', error.message) : error;
      } finally {
        worker.jobs--;
      }
    },
    close() {
      for (const { helper } of workers) helper.terminate();
    },
  };
}
