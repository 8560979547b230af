import type { VNode } from 'preact';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Heading } from '../../components/Card.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';

export default function Process(): VNode {
  return (
    <>
      <Heading title="What does a whole exchange cost?" />
      <Benchmark>{(report) => <ResultsTable report={report} />}</Benchmark>
    </>
  );
}
