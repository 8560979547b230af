import { CipherbenchError } from '../runtime/errors.ts';
import { canonicalId } from './labels.ts';
import type { Row } from './report.ts';
import type { Settings } from './settings.ts';
import type { Stage } from './suite.ts';

/** Drops the cases that the settings' lists leave out. Throws if that leaves nothing. */
export function narrow(stages: Stage[], { suite, algorithms, backends, operations }: Settings): Stage[] {
  const ids = algorithms?.map(canonicalId);
  const wanted = (row: Row): boolean =>
    (!ids || ids.includes(row.algorithm)) &&
    (!backends || backends.includes(row.backend)) &&
    (!operations || operations.includes(row.operation));
  const kept = stages
    .map((stage) => ('cases' in stage ? { ...stage, cases: stage.cases.filter(wanted) } : stage))
    .filter((stage) => !('cases' in stage) || stage.cases.length > 0);
  if (kept.length > 0) return kept;
  const choice = [algorithms, backends, operations].flatMap((list) => list?.join(', ') ?? []).join('; ');
  throw new CipherbenchError('bad-value', `The suite "${suite}" has no row that matches: ${choice}`);
}
