import type { VNode } from 'preact';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Heading } from '../../components/Card.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';

export default function Cores(): VNode {
  return (
    <>
      <Heading title="Do more cores help?" />
      <Benchmark>{(report) => <ResultsTable report={report} />}</Benchmark>
    </>
  );
}
