import { type TransferListItem, Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import type { Helper } from '../workers/helper.ts';
import type { Tasks } from '../workers/tasks.ts';

/** Node's `Spawn`. Comlink talks over a MessagePort, which has the web's interface where a Worker does not. */
export function spawn(): Helper {
  const worker = new Worker(new URL('./helper.js', import.meta.url));
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(port2, [port2 as unknown as TransferListItem]);
  const crashed = new Promise<never>((_, reject) => worker.once('error', reject));
  // A worker that dies while nobody waits for it must not end the process.
  crashed.catch(() => {});
  return {
    tasks: wrap<Tasks>(port1),
    crashed,
    terminate() {
      port1.close();
      worker.terminate();
    },
  };
}
