// Every combination of chosen algorithms, operations and sizes, cut into stages that a phone can hold.

import { findAgreement } from '../../catalog/entries.ts';
import { CipherbenchError } from '../../runtime/errors.ts';
import { AGREEMENT_OPERATIONS, agreementLabels } from '../agreement-labels.ts';
import { cipherIdOf } from '../contenders.ts';
import { formatBytes } from '../format.ts';
import { CIPHER_OPERATIONS, MiB, type Settings } from '../settings.ts';
import type { Case, Stage, TimedStage } from '../suite.ts';
import { withSearchesLast } from './agreement/stages.ts';
import { agreementCases } from './agreement.ts';
import { cipherCases } from './cipher.ts';
import { coldStartCases } from './cold-start.ts';

export const GRID_OPERATIONS = [...CIPHER_OPERATIONS, 'cold-start', ...AGREEMENT_OPERATIONS];

const STAGE_CASES = 40;

const isAgreement = (id: string): boolean =>
  agreementLabels.some((info) => info.id === id) || !!findAgreement(id);

function titleOf(cases: Case[]): string {
  const operations = [...new Set(cases.map(({ operation }) => operation))];
  const sizes = [...new Set(cases.map(({ bytes }) => bytes))];
  return sizes.length === 1 && sizes[0] > 0
    ? `${operations.join(', ')}, ${formatBytes(sizes[0])}`
    : operations.join(', ');
}

/** Keeps an algorithm's backends in one stage, and large messages' garbage away from small ones. */
function pack(cases: Case[]): TimedStage[] {
  const stages: Case[][] = [];
  for (const [index, next] of cases.entries()) {
    const current = stages.at(-1);
    const last = cases[index - 1];
    const fits = current && (current.length < STAGE_CASES || next.algorithm === last.algorithm);
    if (fits && (next.bytes === last.bytes || Math.max(next.bytes, last.bytes) < MiB)) current.push(next);
    else stages.push([next]);
  }
  // Six calls on a long message take more time than six of the shortest samples.
  const weightOf = ({ bytes }: Case): number => 1 + Math.sqrt(bytes / MiB) * 2;
  return stages.map((cases) => ({ title: titleOf(cases), cases, weight: cases.length * weightOf(cases[0]) }));
}

export function gridStages(
  ids: string[],
  operations: string[],
  sizes: number[],
  settings: Settings,
): Stage[] {
  const unknown = operations.find((operation) => !GRID_OPERATIONS.includes(operation));
  if (unknown)
    throw new CipherbenchError(
      'bad-value',
      `operations: must be among ${GRID_OPERATIONS.join(', ')}, got "${unknown}"`,
    );

  const ciphers = [...new Set(ids.filter((id) => !isAgreement(id)).map(cipherIdOf))];
  const among = <Name extends string>(names: readonly Name[]): Name[] =>
    names.filter((name) => operations.includes(name));
  const sections = [
    cipherCases(ciphers, among(CIPHER_OPERATIONS), [...new Set(sizes)]),
    agreementCases([...new Set(ids.filter(isAgreement))], among(AGREEMENT_OPERATIONS)),
    operations.includes('cold-start') ? coldStartCases(ids) : [],
  ];
  const wanted = ({ backend }: Case): boolean => settings.backends?.includes(backend) ?? true;
  return withSearchesLast(
    sections.flatMap((cases) => pack(cases.filter(wanted))),
    settings,
  );
}
