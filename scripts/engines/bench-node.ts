import { runBenchmark } from '../../src/bench/index.ts';
import type { Report } from '../../src/bench/report.ts';
import type { SettingsInput } from '../../src/bench/settings.ts';
import { nodeHost } from '../../src/cli/host.ts';

export default (settings: SettingsInput): Promise<Report> => runBenchmark(settings, { host: nodeHost });
