import { wrap } from 'comlink';
import type { Host } from '../../src/bench/host.ts';

const browserHost: Host = {
  async loadSodium() {
    const { default: sodium } = await import('libsodium-wrappers-sumo');
    await sodium.ready;
    return sodium;
  },
  spawn() {
    const worker = new Worker('helper.js', { type: 'module' });
    return { tasks: wrap(worker), crashed: new Promise(() => {}), terminate: () => worker.terminate() };
  },
};

/** The host of whichever engine `runInEngine` has started. */
export async function engineHost(): Promise<Host> {
  return typeof process === 'undefined' ? browserHost : (await import('../../src/cli/host.ts')).nodeHost;
}
