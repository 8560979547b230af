import type { BatteryState, Host, Sodium } from '../../src/bench/host.ts';
import { type Progress, runBenchmark } from '../../src/bench/index.ts';
import type { Report } from '../../src/bench/report.ts';
import type { Settings } from '../../src/bench/settings.ts';
import { NotRun } from '../../src/bench/suite.ts';
import { hasWebAssembly } from '../../src/runtime/kernel.ts';
import { tasks } from '../../src/workers/tasks.ts';
import { serve } from './connection.ts';
import { spawn } from './spawn.ts';

/** What the worker asks of the page. */
export interface PageSide {
  onProgress(progress: Progress): void;
  onReport(report: Report): void;
  battery(): Promise<BatteryState | undefined>;
}

async function loadSodium(): Promise<Sodium> {
  if (!hasWebAssembly()) throw new NotRun('unsupported', 'libsodium.js needs WebAssembly.');
  const { default: sodium } = await import('libsodium-wrappers-sumo');
  await sodium.ready;
  return sodium;
}

const controller = new AbortController();
let visibilityChanges = 0;

const api = {
  ...tasks,
  run(settings: Settings, page: PageSide): Promise<Report> {
    const host: Host = {
      loadSodium,
      spawn,
      battery: () => page.battery(),
      visibilityChanges: () => visibilityChanges,
    };
    return runBenchmark(settings, {
      host,
      signal: controller.signal,
      onProgress: (progress) => page.onProgress(progress),
      onReport: (report) => page.onReport(report),
    });
  },
  stop(): void {
    controller.abort();
  },
  visibilityChanged(hidden: boolean): void {
    if (hidden !== (visibilityChanges % 2 === 1)) visibilityChanges++;
  },
};
export type WorkerApi = typeof api;

serve(api);
