import type { VNode } from 'preact';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Heading } from '../../components/Card.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';

export default function Endurance(): VNode {
  return (
    <>
      <Heading title="Does the speed last?" />
      <Benchmark>{(report) => <ResultsTable report={report} />}</Benchmark>
    </>
  );
}
