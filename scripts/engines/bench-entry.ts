import { type Report, runBenchmark, type SettingsInput } from '../../src/bench/index.ts';
import { engineHost } from './host.ts';

export default async (settings: SettingsInput): Promise<Report> =>
  runBenchmark(settings, { host: await engineHost() });
