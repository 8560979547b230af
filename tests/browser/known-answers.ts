// Runs in a browser's worker: the known-answer check of every listed algorithm, on every backend of ours.
import { gridStages } from '../../src/bench/cases/grid.ts';
import { choosableAlgorithms } from '../../src/bench/labels.ts';
import { errorResult } from '../../src/bench/outcome.ts';
import type { Result } from '../../src/bench/report.ts';
import { parseSettings } from '../../src/bench/settings.ts';

export default async function knownAnswers() {
  const settings = parseSettings({ backends: ['wasm-simd', 'wasm-scalar'] });
  const context = { settings, host: {}, signal: new AbortController().signal };
  const ids = choosableAlgorithms.map(({ id }) => id);
  const stages = gridStages(ids, ['decrypt', 'agree'], [64], settings);
  const passed: string[] = [];
  const others: Result[] = [];
  for (const row of stages.flatMap((stage) => ('cases' in stage ? stage.cases : []))) {
    try {
      const subject = await row.prepare(context);
      await subject.verify();
      await subject.dispose?.();
      passed.push(`${row.algorithm} ${row.backend}`);
    } catch (error) {
      others.push(errorResult(row, error));
    }
  }
  return { passed, others };
}
