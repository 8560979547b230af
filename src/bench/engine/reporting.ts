// A ledger as a report.

import { median } from 'simple-statistics';
import { REPORT_VERSION, type Report } from '../report/schema.ts';
import { isPlausible } from './calibration.ts';
import { type Ledger, typicalOf } from './ledger.ts';
import { CYCLES } from './pace.ts';
import { warningsFor } from './warnings.ts';

type Run = Pick<Report, 'complete' | 'environment' | 'settings' | 'libraries'>;

export function reportOf(ledger: Ledger, { complete, environment, settings, libraries }: Run): Report {
  const results = [...ledger.results.values()];
  const standings = [...ledger.standings.values()];
  const control = typicalOf(standings.flatMap((standing) => standing.control ?? []));
  const wanders = standings.flatMap(({ wander }) => wander ?? []);
  const periods = standings.flatMap(({ heats }) =>
    heats.flat().flatMap((pool) => pool.get(CYCLES)?.log ?? []),
  );
  const rates = [...periods.map((log) => Math.exp(-log)), ...results.flatMap(({ ghz }) => ghz?.median ?? [])];
  const chainGHz = rates.length > 0 ? Number(median(rates).toPrecision(3)) : undefined;
  const report: Report = {
    format: 'cipherbench-report',
    version: REPORT_VERSION,
    startedAt: ledger.startedAt,
    seconds: Math.round(ledger.elapsedMs) / 1000,
    complete,
    environment: { ...environment, ...(chainGHz && isPlausible(chainGHz) && { estimatedGHz: chainGHz }) },
    settings,
    ...(libraries && { libraries }),
    warnings: [],
    ...(control && { control }),
    ...(wanders.length > 0 && { wander: Number(median(wanders).toFixed(3)) }),
    results,
  };
  return { ...report, warnings: warningsFor(report, { chainGHz, wasHidden: ledger.wasHidden }) };
}
