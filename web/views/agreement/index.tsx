import type { VNode } from 'preact';
import { Benchmark } from '../../components/Benchmark.tsx';
import { Heading } from '../../components/Card.tsx';
import { ResultsTable } from '../../components/ResultsTable.tsx';

export default function Agreement(): VNode {
  return (
    <>
      <Heading title="How fast can two devices agree on a key?" />
      <Benchmark>{(report) => <ResultsTable report={report} />}</Benchmark>
    </>
  );
}
