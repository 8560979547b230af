// npm run bench:steadiness: runs the same races again and again, and prints how well their figures repeat.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { rowOf } from '../../src/bench/engine/index.ts';
import {
  isTimed,
  KiB,
  labelOf,
  type Report,
  type Row,
  type SettingsInput,
} from '../../src/bench/report/index.ts';
import { formatTable } from '../../src/cli/table.ts';
import { benchIn } from '../engines/bench.ts';
import { ENGINES, type Engine, runInEngine } from '../engines/run.ts';
import { startBursts } from './bursts.ts';
import {
  againstAlone,
  coverage,
  gateShares,
  movement,
  orderlessness,
  pairsIn,
  separation,
} from './figures.ts';

const DOZEN = {
  suite: 'custom',
  seconds: 8,
  algorithms: ['xchacha20-poly1305', 'aes-256-gcm', 'chacha20', 'mad2'],
  backends: ['wasm-simd', 'wasm-scalar', 'libsodium', 'noble', 'webcrypto'],
  sizes: [16 * KiB],
};
const REVERSED = {
  ...DOZEN,
  algorithms: DOZEN.algorithms.toReversed(),
  backends: DOZEN.backends.toReversed(),
};
/** Every other run of the dozen lists it backwards. */
const RACES: Record<string, (run: number) => SettingsInput> = {
  dozen: (run) => (run % 2 === 0 ? DOZEN : REVERSED),
  quick: () => ({}),
};
const LOADS = ['idle', 'bursts'];

const options = new Command('bench:steadiness')
  .description('needs an idle machine: with the defaults, for about 50 minutes')
  .addOption(new Option('--engines <names...>').choices(ENGINES).default(['node', 'chromium']))
  .addOption(new Option('--races <names...>').choices(Object.keys(RACES)).default(Object.keys(RACES)))
  .addOption(new Option('--loads <names...>').choices(LOADS).default(LOADS))
  .option('--runs <n>', 'of each race, under each load', Number, 20)
  .option('--coarse', 'serve without the isolation headers, as a static host does', false)
  .option('--reuse', 'judge the reports that the last such command saved', false)
  .parse()
  .opts<{
    engines: Engine[];
    races: string[];
    loads: string[];
    runs: number;
    coarse: boolean;
    reuse: boolean;
  }>();
if (!(options.runs >= 2)) throw new Error('--runs must be at least 2');

const CACHE = join(import.meta.dirname, '../../.cache/steadiness');
mkdirSync(CACHE, { recursive: true });
// WebKit then has as few fast memories as on iOS.
process.env.JSC_maxNumWasmFastMemories = '3';

async function saved<Value>(name: string, take: () => Promise<Value>): Promise<Value> {
  const file = join(CACHE, `${name}${options.coarse ? ' coarse' : ''}.json`.replaceAll(' ', '-'));
  if (!options.reuse) writeFileSync(file, JSON.stringify(await take()));
  return JSON.parse(readFileSync(file, 'utf8'));
}

async function runsOf(engine: Engine, race: string, load: string): Promise<Report[]> {
  using _bursts = load === 'bursts' ? startBursts() : undefined;
  const reports: Report[] = [];
  while (reports.length < options.runs)
    reports.push(await benchIn(engine, RACES[race](reports.length), { isolated: !options.coarse }));
  return reports;
}

async function aloneIn(engine: Engine, { results }: Report): Promise<[Row, number][]> {
  const rows = results
    .filter(isTimed)
    .filter(({ operation }) => operation === 'encrypt')
    .map(rowOf);
  const times = await runInEngine<number[]>(engine, join(import.meta.dirname, 'alone.ts'), rows, {
    isolated: !options.coarse,
  });
  return rows.map((row, i) => [row, times[i]]);
}

const percent = (fraction?: number): string =>
  fraction === undefined ? '' : `${(100 * fraction).toFixed(1)}%`;
const isSafe = ({ algorithm }: Row): boolean => labelOf(algorithm)?.security === 'recommended';

function lineOf(name: string, isDozen: boolean, reports: Report[], times: [Row, number][]): string[] {
  const pairs = [...pairsIn(reports).values()];
  const [safe, rest] = [true, false].map((wanted) =>
    pairs.filter(({ rows }) => (!isDozen && rows.every(isSafe)) === wanted),
  );
  const [forwards, backwards] = [0, 1].map((parity) => reports.filter((_, run) => run % 2 === parity));
  const { passes, alarms, caught } = gateShares(reports);
  const alone = againstAlone(reports, times);
  const near = alone.filter((ratio) => Math.abs(ratio - 1) <= 0.1);
  const range = [Math.min(...alone), Math.max(...alone)].map((ratio) => ratio.toFixed(2)).join('–');
  return [
    name,
    String(reports.length),
    ...[movement(rest), isDozen ? undefined : movement(safe), coverage(pairs), separation(pairs)].map(
      percent,
    ),
    ...[isDozen ? orderlessness(forwards, backwards) : undefined, alarms, passes, caught].map(percent),
    alone.length > 0 ? `${near.length} of ${alone.length} (${range}×)` : '',
  ];
}

async function linesOf(engine: Engine, race: string, load: string): Promise<string[][]> {
  const name = `${engine} ${race} ${load}`;
  console.error(`${Math.round(process.uptime())} s: ${name}`);
  const reports = await saved(name, () => runsOf(engine, race, load));
  const isDozen = race === 'dozen';
  const times = load === 'idle' ? await saved(`${name} alone`, () => aloneIn(engine, reports[0])) : [];
  const line = lineOf(name, isDozen, reports, times);
  if (engine === 'chromium') return [line];
  // The others hand each WebCrypto call to another thread, and the time that it takes to wake is the system's.
  const stays = ({ backend }: Row): boolean => backend !== 'webcrypto';
  const others = reports.map((report) => ({ ...report, results: report.results.filter(stays) }));
  return [
    line,
    lineOf(
      '  but for WebCrypto',
      isDozen,
      others,
      times.filter(([row]) => stays(row)),
    ),
  ];
}

const lines = [
  ['Target', '', '≤ 3%, quick 6%', '≤ 3%', '≥ 90%', '≥ 90%', '≥ 90%', '≤ 3%', '≥ 75%', '≥ 90%', 'all'],
];
for (const engine of options.engines)
  for (const race of options.races)
    for (const load of options.loads) lines.push(...(await linesOf(engine, race, load)));
const HEADER = [
  '',
  'Runs',
  'Ratios move',
  'Safe choices',
  'Interval holds',
  '15% told',
  'Reversed holds',
  'False alarms',
  'Clear passes',
  '25% caught',
  'Within 10% of alone',
];
console.log(formatTable([HEADER, ...lines]));
