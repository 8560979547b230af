import type { VNode } from 'preact';
import { fieldFigures, streamsFigure } from '../../../src/bench/figures/gpu.ts';
import {
  algorithmName,
  counted,
  emulationWarningOf,
  type Finding,
  fastest,
  findingsOf,
  formatNumber,
  isSoftware,
  lead,
  medianIn,
  type Report,
  streamsOf,
  type Timed,
} from '../../../src/bench/report/index.ts';
import { Badge } from '../../components/Badge.tsx';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Card } from '../../components/Card.tsx';
import { Chart } from '../../components/Chart.tsx';
import { Notice } from '../../components/Notice.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';
import { type Column, numberColumn, Table } from '../../components/Table.tsx';
import { figureOf } from '../../components/units.ts';
import { Adapter } from './Adapter.tsx';
import './gpu.css';

const streamsText = (count: number): string => counted(count, 'stream');

function verdictOf({ cpu, gpu, overtakes }: Finding): string {
  if (gpu.some(isSoftware)) return 'This adapter is software, not a GPU';
  if (!cpu) return 'The GPU, with no CPU figure to compare';
  if (!overtakes) return `The GPU is no faster, up to ${streamsText(streamsOf(gpu[gpu.length - 1]))}`;
  const count = streamsOf(overtakes);
  return count === 1 ? 'The GPU is faster even for one stream' : `The GPU overtakes at ${streamsText(count)}`;
}

/** The size that was measured at the most numbers of streams. */
function Headline({ report }: { report: Report }): VNode {
  const [finding] = findingsOf(report).sort((a, b) => b.gpu.length - a.gpu.length);
  const best = finding && fastest(finding.gpu);
  if (!best) {
    const reason = report.results.find((result) => result.backend === 'webgpu' && result.reason)?.reason;
    return (
      <Notice tone="warning" title="No GPU figures">
        {emulationWarningOf(report) ?? reason}
      </Notice>
    );
  }
  const { algorithm, cpu } = finding;
  const name = algorithmName({ algorithm });
  const adapter = best.details?.adapter ?? 'the adapter';
  const ratio = cpu ? `, ${formatNumber(lead(best, cpu, report).median)}× one CPU core` : '';
  const note = isSoftware(best)
    ? `WebGPU was emulated on the CPU (${adapter}). The answers are checked, but the speeds say nothing about GPUs.`
    : `On ${adapter} it reaches ${figureOf(best, 'Mbit/s', report.environment)} with ${streamsText(streamsOf(best))}${ratio}.`;
  return (
    <Card title={verdictOf(finding)} note={note}>
      <div class="cluster">
        <strong>{name}</strong>
        <Badge algorithm={algorithm} />
      </div>
      <Chart figure={streamsFigure(finding, report)} run={report} />
    </Card>
  );
}

function overtakesText({ cpu, gpu, overtakes }: Finding): string {
  if (overtakes) return streamsText(streamsOf(overtakes));
  return cpu && gpu.length > 0 ? `not by ${streamsOf(gpu[gpu.length - 1])}` : '–';
}

function columnsFor({ environment }: Report): Column<Finding>[] {
  const rateOf = (row?: Timed): number | undefined => row && medianIn('Mbit/s', row, environment);
  const rate = (title: string, pick: (finding: Finding) => Timed | undefined): Column<Finding> =>
    numberColumn(title, (finding) => rateOf(pick(finding)), formatNumber);
  return [
    { title: 'q, n', cell: ({ field, n }) => `${field},\u00a0${n}`, sortBy: ({ n }) => n },
    {
      title: 'Overtakes at',
      cell: overtakesText,
      sortBy: ({ overtakes }) => overtakes && streamsOf(overtakes),
    },
    rate('CPU', ({ cpu }) => cpu),
    rate('1\u00a0stream', ({ gpu }) => gpu.find((row) => streamsOf(row) === 1)),
    rate('Best', ({ gpu }) => fastest(gpu)),
  ];
}

function Results({ report }: { report: Report }): VNode {
  const findings = findingsOf(report);
  const onGpu = findings.flatMap(({ gpu }) => gpu);
  return (
    <>
      <div class="gpu-fields">
        {fieldFigures(findings, report).map((figure) => (
          <Card key={figure.title} title={figure.title}>
            <Chart figure={figure} run={report} />
          </Card>
        ))}
      </div>
      {onGpu.length > 0 && !onGpu.some(isSoftware) && (
        <Card
          title="Where the GPU overtakes"
          note="The fewest streams tried at which it clearly beats one CPU core. Then Mbit/s: on that core, and on the GPU for one stream and at its best."
        >
          <Table label="Where the GPU overtakes" columns={columnsFor(report)} items={findings} limit={7} />
        </Card>
      )}
      <ResultsTable report={report} />
    </>
  );
}

export default function Gpu(): VNode {
  return (
    <Benchmark title="Is QUAD faster on the GPU?" note={<Adapter />} Lead={Headline} Results={Results}>
      One stream can use only a corner of a GPU, but many can fill it. The times include upload and read-back.
    </Benchmark>
  );
}
