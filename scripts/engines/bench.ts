import { join } from 'node:path';
import type { Report } from '../../src/bench/report.ts';
import type { SettingsInput } from '../../src/bench/settings.ts';
import { type Engine, type EngineOptions, runInEngine } from './run.ts';

/** Runs a benchmark from the source, in a fresh process of an engine. */
export function benchIn(engine: Engine, settings: SettingsInput, options?: EngineOptions): Promise<Report> {
  const file = join(import.meta.dirname, engine === 'node' ? 'bench-node.ts' : 'bench-browser.ts');
  return runInEngine(engine, file, settings, options);
}
