import { Command } from 'commander';
import { MAX_NAME_LENGTH, type Report } from '../bench/report.ts';
import type { Settings } from '../bench/settings.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { checkOutputs, deliver } from './output/index.ts';
import { clearProgress, showProgress } from './progress.ts';
import { settingsFrom, withSettingsOptions } from './settings.ts';
import { complain, STATUS } from './status.ts';
import { stopSignal } from './stop.ts';

const FORMATS = ['json', 'csv', 'markdown'] as const;
type Options = Partial<Settings> & Partial<Record<(typeof FORMATS)[number] | 'name', string>>;

const has = ({ results }: Report, wanted: 'ok' | 'failed'): boolean =>
  results.some(({ status }) => status === wanted);

function statusOf(report: Report): number {
  if (has(report, 'failed')) return STATUS.checkFailed;
  if (!report.complete) return STATUS.stopped;
  if (has(report, 'ok')) return STATUS.success;
  complain(`No row was measured. ${report.results[0]?.reason ?? 'Choose other settings.'}`);
  return STATUS.couldNotRun;
}

async function bench({ name, json, csv, markdown, ...choices }: Options): Promise<void> {
  const settings = settingsFrom(choices);
  const outputs = FORMATS.flatMap((format) => {
    const file = { json, csv, markdown }[format];
    return file === undefined ? [] : { option: `--${format}`, name: file, format };
  });
  checkOutputs(outputs);
  if (name && name.length > MAX_NAME_LENGTH) {
    throw new CipherbenchError(
      'bad-value',
      `--name must be at most ${MAX_NAME_LENGTH} characters, got ${name.length}`,
    );
  }

  const signal = stopSignal();
  // Loaded here, so that the other commands start at once.
  const [{ runBenchmark, toCsv, toJson, toMarkdown }, { nodeHost }, { reportText }] = await Promise.all([
    import('../bench/index.ts'),
    import('./host.ts'),
    import('./report-text.ts'),
  ]);
  const measured = await runBenchmark(settings, {
    host: nodeHost,
    signal,
    onProgress: ({ stage, fraction, secondsLeft }) =>
      showProgress(fraction, `${Math.ceil(secondsLeft)} s left · ${stage}`),
  }).finally(clearProgress);

  const report = name ? { ...measured, name } : measured;
  const texts = { json: toJson, csv: toCsv, markdown: toMarkdown };
  const delivered = await deliver({
    outputs: outputs.map((output) => ({ ...output, text: texts[output.format](report) })),
    table: reportText(report),
    isEmpty: !has(report, 'ok') && !has(report, 'failed'),
  });
  process.exitCode = delivered ? statusOf(report) : STATUS.couldNotRun;
}

export const benchCommand: Command = withSettingsOptions(new Command('bench'))
  .description('measure this machine; Ctrl-C stops and keeps what was measured')
  .option('--name <text>', 'a name for this device, kept in the report')
  .option('--json <file>', 'write the report as JSON (- for standard output)')
  .option('--csv <file>', 'write the results as CSV')
  .option('--markdown <file>', 'write the results as a Markdown table')
  .action(bench);
