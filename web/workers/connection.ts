// Both ends of a Comlink link that notices a dead worker.
import { expose, type Remote, wrap } from 'comlink';

export interface Connection<Api> {
  api: Remote<Api>;
  /** Rejects if the worker dies. */
  crashed: Promise<never>;
  terminate(): void;
}

/**
 * Called in the worker. A worker that the browser kills fires no event, so each holds a lock for life, and
 * its parent waits for that lock. Plain HTTP has no locks: there only uncaught errors are noticed.
 */
export function serve(api: object): void {
  expose(api);
  const lifeline = `cipherbench-worker-${Math.random()}`;
  void navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ lifeline })));
}

/** Called in the parent. */
export function connect<Api>(worker: Worker): Connection<Api> {
  let terminated = false;
  const crashed = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(event.message || 'The worker could not be loaded'));
    });
    worker.addEventListener('message', async ({ data }) => {
      if (!data?.lifeline) return;
      await navigator.locks.request(data.lifeline, () => {});
      if (!terminated) reject(new Error('The browser ended the worker, perhaps for lack of memory'));
    });
  });
  // An idle worker may die with nobody waiting on it.
  crashed.catch(() => {});
  return {
    api: wrap<Api>(worker),
    crashed,
    terminate(): void {
      terminated = true;
      worker.terminate();
    },
  };
}
