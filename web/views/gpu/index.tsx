import type { VNode } from 'preact';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Heading } from '../../components/Card.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';

export default function Gpu(): VNode {
  return (
    <>
      <Heading title="Is QUAD faster on the GPU?" />
      <Benchmark>{(report) => <ResultsTable report={report} />}</Benchmark>
    </>
  );
}
