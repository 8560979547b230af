// Helper workers, for work that spreads over cores. They share no memory with their parent.
import type { Remote } from 'comlink';
import type { Tasks } from './tasks.ts';

export interface Helper {
  tasks: Remote<Tasks>;
  /** Rejects if the worker dies, which Comlink's calls never do: race them against it. */
  crashed: Promise<never>;
  terminate(): void;
}

/** Starts a worker that exposes `tasks`. The page and the command line each have their own. */
export type Spawn = () => Helper;
