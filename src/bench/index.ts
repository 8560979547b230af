import { checkCount, checkKind, checkOptions } from '../runtime/checks.ts';
import { narrow } from './narrow.ts';
import type { Report } from './report.ts';
import { type RunOptions, runSuite } from './run.ts';
import { parseSettings, type SettingsInput } from './settings.ts';
import type { Suite } from './suite.ts';
import { suiteById } from './suites/index.ts';

export { toCsv, toJson, toMarkdown } from './export.ts';
export type { Host } from './host.ts';
export type { Environment, Interval, Report, Result } from './report.ts';
export { parseReport } from './report-file.ts';
export type { Progress, RunOptions } from './run.ts';
export type { Backend, SettingsInput } from './settings.ts';

const HOST_PARTS = ['describe', 'now', 'loadSodium', 'spawn', 'battery', 'visibilityChanges'];

function readRunOptions(options: RunOptions): RunOptions {
  const owner = 'runBenchmark';
  checkOptions(owner, ['host', 'signal', 'onProgress', 'onReport'], options);
  const { host, signal, onProgress, onReport } = options;
  if (host !== undefined) checkOptions(`${owner}: host`, HOST_PARTS, host);
  checkKind(owner, 'signal', signal, 'AbortSignal');
  checkKind(owner, 'onProgress', onProgress, 'function');
  checkKind(owner, 'onReport', onReport, 'function');
  return { host, signal, onProgress, onReport };
}

/**
 * Measures a suite on this device, within its time budget: 25 s for the default, `quick`. It keeps its thread
 * busy, so in a browser call it from a worker. Rejects with `bad-value` if a setting is wrong.
 * @example
 * import { runBenchmark } from 'cipherbench/bench';
 * const report = await runBenchmark({ suite: 'custom', algorithms: ['chacha20'], sizes: [1024], seconds: 1 });
 * for (const { backend, nsPerOp, reason } of report.results) console.log(backend, nsPerOp?.median ?? reason);
 */
export async function runBenchmark(input: SettingsInput = {}, options: RunOptions = {}): Promise<Report> {
  checkCount('runBenchmark', arguments, 2);
  const settings = parseSettings(input);
  const run = readRunOptions(options);
  const suite = suiteById(settings.suite);
  const narrowed: Suite = {
    ...suite,
    stages: async (context) => narrow(await suite.stages(context), settings),
  };
  return runSuite(narrowed, settings, run);
}
