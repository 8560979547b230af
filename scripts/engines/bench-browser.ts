import { wrap } from 'comlink';
import { runBenchmark } from '../../src/bench/index.ts';
import type { Report } from '../../src/bench/report.ts';
import type { SettingsInput } from '../../src/bench/settings.ts';

export default function bench(settings: SettingsInput): Promise<Report> {
  return runBenchmark(settings, {
    host: {
      async loadSodium() {
        const { default: sodium } = await import('libsodium-wrappers-sumo');
        await sodium.ready;
        return sodium;
      },
      spawn() {
        const worker = new Worker('helper.js', { type: 'module' });
        return { tasks: wrap(worker), crashed: new Promise(() => {}), terminate: () => worker.terminate() };
      },
    },
  });
}
