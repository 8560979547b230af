// Lets a worker call back. Before 16.4, Safari collects a port that only its listener holds, as Comlink's own is
// held, and a run then goes on with no progress, figures or watch on it.

import { expose, proxy, type TransferHandler, transferHandlers } from 'comlink';

const ports = new Map<unknown, MessagePort>();

transferHandlers.set('proxy', {
  ...(transferHandlers.get('proxy') as TransferHandler<unknown, unknown>),
  serialize(target) {
    const { port1, port2 } = new MessageChannel();
    expose(target, port1);
    ports.set(target, port1);
    return [port2, [port2]];
  },
});

/** `use` gets `target` in the form that can be passed to a worker, which may call it until `use` ends. */
export function lending<Target extends object, Value>(
  target: Target,
  use: (lent: Target) => Promise<Value>,
): Promise<Value> {
  return use(proxy(target)).finally(() => ports.delete(target));
}
