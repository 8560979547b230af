import type { ComponentChildren, ComponentType, VNode } from 'preact';
import type { Report } from '../../src/bench/report/index.ts';
import { SaveAndShare } from '../history/SaveAndShare.tsx';
import { query } from '../state/query.ts';
import { reports } from '../state/reports.ts';
import { suiteIn } from '../state/routes.ts';
import { failure } from '../state/runs.ts';
import { Card, Heading } from './Card.tsx';
import { Caveats, CleanRunTips, Conditions, Provenance } from './Caveats.tsx';
import { titleOfRun } from './download.ts';
import { ExportButtons } from './ExportButtons.tsx';
import { Guarded } from './Guarded.tsx';
import { Notice } from './Notice.tsx';
import { RunPanel } from './RunPanel.tsx';
import { CutShort, OtherSettings } from './Standing.tsx';

type Part = ComponentType<{ report: Report }>;

interface Props {
  /** The question that the view answers. */
  title: string;
  /** A sentence on how. */
  children: ComponentChildren;
  /** Controls above "Run". They set `algorithms`, `sizes`, `seconds` and the like in the address. */
  options?: ComponentChildren;
  /** Under "Run", which then stays put if this arrives late. */
  note?: ComponentChildren;
  /** Shown until there is a result. */
  empty?: ComponentChildren;
  /** The headline, above any warnings. */
  Lead?: Part;
  /** Draws a report, which is partial while the run goes on. */
  Results: Part;
  /** Adds rows from another run to what is drawn and exported. */
  withRows?(report: Report): Report;
}

const AWAITING = <div class="card note awaiting">Results appear here as they are measured.</div>;

const fileTitleOf = ({ name, settings, startedAt }: Report): string =>
  titleOfRun({ name }, `${settings.suite} ${startedAt.slice(0, 16).replace('T', ' ')}`);
const writer =
  (name: 'toJson' | 'toCsv' | 'toMarkdown') =>
  async (report: Report): Promise<string> =>
    (await import('../../src/bench/report/export.ts'))[name](report);
const publisher =
  (name: 'reportLatex' | 'reportSvg') =>
  async (report: Report): Promise<string> =>
    (await import('../../src/bench/figures/files.ts'))[name](report);
const WRITERS = {
  JSON: writer('toJson'),
  CSV: writer('toCsv'),
  Markdown: writer('toMarkdown'),
  LaTeX: publisher('reportLatex'),
  SVG: publisher('reportSvg'),
};

/** All that benchmark views share, around the latest report of the suite in the address. */
export function Benchmark(props: Props): VNode | undefined {
  const { title, children, options, note, empty, Lead, Results, withRows = (own) => own } = props;
  const suite = suiteIn(query.value);
  if (!suite) return;
  const shown = reports.value[suite.id];
  const report = shown?.report.results.length ? withRows(shown.report) : undefined;

  return (
    <>
      <Heading title={title}>{children}</Heading>
      <RunPanel suite={suite} shown={report && shown} options={options} />
      {note}
      {failure.value?.suite === suite.id && (
        <Notice tone="error" title="The run broke off">
          <p>{failure.value.message}</p>
          {report && <p>The figures below are kept, and you can start again.</p>}
        </Notice>
      )}
      {shown && <Provenance {...shown} />}
      {report && <CutShort report={report} />}
      {report && shown && <OtherSettings {...shown} />}
      {report && Lead && (
        <Guarded what="The answer" key={`lead of ${suite.id}`}>
          <Lead report={report} />
        </Guarded>
      )}
      {shown && <Caveats report={shown.report} />}
      {report ? (
        <Guarded what="The results" key={suite.id}>
          <Results report={report} />
        </Guarded>
      ) : (
        (empty ?? AWAITING)
      )}
      <Card
        title="Keep the results"
        note="JSON holds every sample, and opens again in Compare. LaTeX has all the tables, and SVG all the charts. Runs are kept on this device too, but Safari may erase them after a week without a visit."
      >
        <ExportButtons class="exports" subject={report} titleOf={fileTitleOf} writers={WRITERS} />
        <SaveAndShare shown={report && shown} />
      </Card>
      {report && <Conditions report={report} />}
      <CleanRunTips />
    </>
  );
}
