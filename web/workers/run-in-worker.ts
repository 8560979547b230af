import { proxy } from 'comlink';
import type { BatteryState } from '../../src/bench/host.ts';
import type { Settings } from '../../src/bench/settings.ts';
import type { PageSide } from './bench.worker.ts';
import { startWorker } from './spawn.ts';

/** How long a stopped worker may take to hand in its last figures. One long call can hold it up. */
const STOP_GRACE_MS = 3000;

/** Only Chromium has the Battery Status API, and not in workers. */
async function battery(): Promise<BatteryState | undefined> {
  const manager = await (navigator as { getBattery?(): Promise<BatteryState> }).getBattery?.();
  return manager && { level: manager.level, charging: manager.charging };
}

/**
 * Runs a benchmark in a worker of its own, so that each run starts cold and gives all its memory back.
 * The last call of `onReport` has the final report. Rejects if the worker dies.
 */
export async function runInWorker(
  settings: Settings,
  { signal, onProgress, onReport }: Omit<PageSide, 'battery'> & { signal: AbortSignal },
): Promise<void> {
  const { api, crashed, terminate } = startWorker();
  const tellVisibility = (): void => void api.visibilityChanged(document.hidden);
  const abandoned = new Promise<undefined>((resolve) => {
    signal.addEventListener('abort', () => {
      void api.stop();
      setTimeout(resolve, STOP_GRACE_MS);
    });
  });
  // Snapshots travel on a port of their own, so one may arrive after the end.
  let ended = false;
  const page: PageSide = {
    battery,
    onProgress: (progress) => ended || onProgress(progress),
    onReport: (report) => ended || onReport(report),
  };

  tellVisibility();
  document.addEventListener('visibilitychange', tellVisibility);
  try {
    const report = await Promise.race([api.run(settings, proxy(page)), crashed, abandoned]);
    if (report) onReport(report);
  } finally {
    ended = true;
    document.removeEventListener('visibilitychange', tellVisibility);
    terminate();
  }
}
