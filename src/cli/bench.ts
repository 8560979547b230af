import { resolve } from 'node:path';
import { Command } from 'commander';
import { MAX_NAME_LENGTH } from '../bench/report.ts';
import type { Settings } from '../bench/settings.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { checkWritable, writeOutput } from './files.ts';
import { clearProgress, showProgress } from './progress.ts';
import { settingsFrom, withSettingsOptions } from './settings.ts';

const FORMATS = ['json', 'csv', 'markdown'] as const;
type Options = Partial<Settings> & Partial<Record<(typeof FORMATS)[number] | 'name', string>>;

async function bench(options: Options): Promise<void> {
  const settings = settingsFrom(options);
  const outputs = FORMATS.flatMap((format) => {
    const path = options[format];
    return path === undefined ? [] : { format, path };
  });
  for (const { path } of outputs) checkWritable(path);
  if (new Set(outputs.map(({ path }) => resolve(path))).size < outputs.length) {
    throw new CipherbenchError('bad-value', 'Each of --json, --csv and --markdown needs a file of its own');
  }
  const { name } = options;
  if (name && name.length > MAX_NAME_LENGTH) {
    throw new CipherbenchError(
      'bad-value',
      `--name must be at most ${MAX_NAME_LENGTH} characters, got ${name.length}`,
    );
  }

  // Loaded here, so that the other commands start at once.
  const [{ runBenchmark, toCsv, toJson, toMarkdown }, { nodeHost }, { reportText }] = await Promise.all([
    import('../bench/index.ts'),
    import('./host.ts'),
    import('./report-text.ts'),
  ]);
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const measured = await runBenchmark(settings, {
    host: nodeHost,
    signal: stop.signal,
    onProgress: ({ stage, fraction, secondsLeft }) =>
      showProgress(fraction, `${Math.ceil(secondsLeft)} s left · ${stage}`),
  }).finally(clearProgress);

  const report = name ? { ...measured, name } : measured;
  const texts = { json: toJson, csv: toCsv, markdown: toMarkdown };
  for (const { format, path } of outputs) writeOutput(path, texts[format](report));
  if (!outputs.some(({ path }) => path === '-')) console.log(reportText(report));
  if (report.results.some(({ status }) => status === 'failed')) process.exitCode = 1;
  else if (!report.complete) process.exitCode = 130;
}

export const benchCommand: Command = withSettingsOptions(new Command('bench'))
  .description('measure this machine; Ctrl-C stops and keeps what was measured')
  .option('--name <text>', 'a name for this device, kept in the report')
  .option('--json <file>', 'write the report as JSON (- for standard output)')
  .option('--csv <file>', 'write the results as CSV')
  .option('--markdown <file>', 'write the results as a Markdown table')
  .action(bench);
