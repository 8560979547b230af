import { join } from 'node:path';
import type { Report } from '../../src/bench/report.ts';
import type { SettingsInput } from '../../src/bench/settings.ts';
import { type Engine, type EngineOptions, runInEngine } from './run.ts';

/** Runs a benchmark from the source, in a fresh process of an engine. */
export function benchIn(engine: Engine, settings: SettingsInput, options?: EngineOptions): Promise<Report> {
  return runInEngine(engine, join(import.meta.dirname, 'bench-entry.ts'), settings, options);
}
