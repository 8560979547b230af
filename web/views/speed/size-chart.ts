import type { Scale as Axis, ChartConfiguration, ChartDataset } from 'chart.js';
import { formatBytes, formatNumber, type Unit, valueIn } from '../../../src/bench/format.ts';
import { rowName } from '../../../src/bench/labels.ts';
import type { Environment } from '../../../src/bench/report.ts';
import { labelText } from '../../../src/bench/table.ts';
import type { Theme } from '../../components/theme.ts';
import { type Scale, unitTitle } from '../../components/units.ts';
import type { Series } from './series.ts';

/** A line has its backend's colour, so lines of one backend differ in their dashes. */
const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]];

export function dashesOf(line: Series, lines: Series[]): number[] {
  const alike = lines.filter(({ results }) => results[0].backend === line.results[0].backend);
  return DASHES[alike.indexOf(line) % DASHES.length];
}

export interface SizeChart {
  lines: Series[];
  /** Drawn faintly behind the lines. */
  others: Series[];
  environment: Environment;
  unit: Unit;
  scale: Scale;
}

/** A logarithmic axis with a tick at each power of ten. Only the coloured lines set its range. */
function decadesAround(values: number[]): object {
  const from = Math.floor(Math.log10(Math.min(...values)));
  const to = Math.floor(Math.log10(Math.max(...values))) + 1;
  return {
    min: 10 ** from,
    max: 10 ** to,
    afterBuildTicks(axis: Axis): void {
      axis.ticks = Array.from({ length: to - from + 1 }, (_, i) => ({ value: 10 ** (from + i) }));
    },
  };
}

export function sizeChart(
  { lines, others, environment, unit, scale }: SizeChart,
  theme: Theme,
  withLegend: boolean,
): ChartConfiguration<'line'> {
  const dataset = ({ results }: Series, colour: string): ChartDataset<'line'> => ({
    label: withLegend ? `${rowName(results[0])} (${labelText(results[0].algorithm)})` : rowName(results[0]),
    data: results.map((result) => ({
      x: result.bytes,
      y: valueIn(unit, result, environment)?.median ?? null,
    })),
    borderColor: colour,
    backgroundColor: colour,
  });
  const sizes = [
    ...new Set([...lines, ...others].flatMap(({ results }) => results.map(({ bytes }) => bytes))),
  ].sort((a, b) => a - b);
  const values = lines.flatMap(({ results }) =>
    results.flatMap((result) => valueIn(unit, result, environment)?.median ?? []),
  );
  return {
    type: 'line',
    data: {
      datasets: [
        ...lines.map((line) => ({
          ...dataset(line, theme.backends[line.results[0].backend]),
          borderDash: dashesOf(line, lines),
          borderWidth: 2.5,
        })),
        ...others.map((other) => ({ ...dataset(other, theme.line), borderWidth: 1, pointRadius: 1 })),
      ],
    },
    options: {
      interaction: { mode: 'nearest', intersect: false },
      plugins: {
        legend: {
          display: withLegend,
          labels: {
            usePointStyle: true,
            pointStyle: 'line',
            pointStyleWidth: 32,
            filter: ({ datasetIndex = 0 }) => datasetIndex < lines.length,
          },
        },
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([{ dataset }]) => dataset.label?.split(' · '),
            label: ({ parsed }) =>
              `${formatNumber(Number(parsed.y))} ${unit} at ${formatBytes(Number(parsed.x))}`,
          },
        },
      },
      scales: {
        x: {
          type: 'logarithmic',
          min: sizes[0] / 1.3,
          max: sizes[sizes.length - 1] * 1.3,
          afterBuildTicks(axis): void {
            axis.ticks = sizes.map((value) => ({ value }));
          },
          ticks: { callback: (bytes) => formatBytes(Number(bytes)), autoSkip: false },
          grid: { drawOnChartArea: false },
        },
        y: {
          type: scale,
          ...(scale === 'linear' ? { beginAtZero: true } : decadesAround(values)),
          title: { display: withLegend, text: unitTitle(unit) },
          ticks: { callback: (value) => formatNumber(Number(value)), maxTicksLimit: 9 },
          border: { display: false },
        },
      },
    },
  };
}
