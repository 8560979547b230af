import type { VNode } from 'preact';
import { tableFigure } from '../../../src/bench/papers/charts.ts';
import { type FilledLine, filled } from '../../../src/bench/papers/filled.ts';
import { paperOf } from '../../../src/bench/papers/index.ts';
import type { Paper, PaperTable } from '../../../src/bench/papers/paper.ts';
import { paperTable } from '../../../src/bench/papers/replay.ts';
import { sourceTitles, tableTitle } from '../../../src/bench/papers/wording.ts';
import { ENDURANCE_OPERATION, type Report, rowKey, STOPPED } from '../../../src/bench/report/index.ts';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Card, Disclosure } from '../../components/Card.tsx';
import { Chart } from '../../components/Chart.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';
import { type Column, Table } from '../../components/Table.tsx';
import { query } from '../../state/query.ts';
import { reports } from '../../state/reports.ts';
import { suiteIn } from '../../state/routes.ts';
import { run } from '../../state/runs.ts';
import { Adapter } from '../gpu/Adapter.tsx';
import { Claims } from './Claims.tsx';
import './claims.css';

/** The view is shown only for a suite that replays a paper. */
const shownPaper = (): Paper => paperOf(suiteIn(query.value)?.id ?? '') as Paper;

const isRunning = (): boolean => run.value?.suite === shownPaper().suite;

/** A report so far looks like one that was stopped. */
const soFar = (reason: string): string => (reason === STOPPED && isRunning() ? 'Not measured yet.' : reason);

const here = ({ value, interval }: FilledLine): VNode => (
  <span class="here">
    <b>{value}</b>
    <small>{interval}</small>
  </span>
);

/** One of the paper's tables, with this report's column first, where a phone shows it without scrolling. */
function Figures({ table, report }: { table: PaperTable; report: Report }): VNode {
  const { lines, notes } = filled(table, report, soFar);
  const columns: Column<FilledLine>[] = [
    { title: table.unit, cell: ({ label }) => label },
    { title: 'This run', numeric: true, cell: here },
    ...sourceTitles(table).map((title, i) => ({
      title,
      numeric: true,
      cell: ({ cells }: FilledLine) => cells[i],
    })),
  ];
  return (
    <Disclosure title={tableTitle(table)}>
      <Table label={table.title} columns={columns} items={lines} />
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </Disclosure>
  );
}

/** The chart of the paper's main table. */
function MainChart({ table, report }: { table: PaperTable; report: Report }): VNode | undefined {
  const paper = shownPaper();
  const figure = tableFigure(table, paper, report, soFar);
  return (
    figure && (
      <Card title={figure.title} note={figure.notes.join(' ')}>
        <Chart figure={figure} run={report} tables={() => [paperTable(table, paper, report)]} height={280} />
      </Card>
    )
  );
}

/** Energy comes from an endurance run, which may be this device's own separate one. */
function withEnergy(report: Report): Report {
  const { suite, energyOf = [] } = shownPaper();
  const { endurance, [suite]: replay } = reports.value;
  if (!endurance || [endurance, replay].some((shown) => shown?.origin === 'elsewhere')) return report;
  const own = new Set(report.results.map(rowKey));
  const rows = endurance.report.results.filter(
    (row) =>
      row.operation === ENDURANCE_OPERATION && energyOf.includes(row.algorithm) && !own.has(rowKey(row)),
  );
  if (!rows.some(({ details }) => details?.drainPercent !== undefined)) return report;
  const warning = 'The figures of energy are from a separate endurance run on this device.';
  return { ...report, results: [...report.results, ...rows], warnings: [...report.warnings, warning] };
}

function Results({ report }: { report: Report }): VNode {
  const paper = shownPaper();
  return (
    <>
      <Claims paper={paper} report={report} running={isRunning()} />
      {paper.tables.map((table) => (
        <MainChart key={table.title} table={table} report={report} />
      ))}
      {paper.tables.map((table) => (
        <Figures key={table.title} table={table} report={report} />
      ))}
      <ResultsTable report={report} />
    </>
  );
}

export default function Papers(): VNode {
  const empty = <Claims paper={shownPaper()} />;
  return (
    <Benchmark
      title="Do the papers’ claims hold here?"
      note={shownPaper().suite === 'paper-quad-gpu' && <Adapter />}
      empty={empty}
      Results={Results}
      withRows={withEnergy}
    >
      Rerun a paper’s experiments on this device. Each verdict shows the figure and interval that decided it.
    </Benchmark>
  );
}
