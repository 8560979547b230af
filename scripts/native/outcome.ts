import { createHash } from 'node:crypto';
import { CipherbenchError, type ErrorCode } from '../../src/runtime/errors.ts';
import type { Choices } from './choices.ts';

/** What a run gave, in a form that JSON carries. */
export type Outcome = string | number | Outcome[];

export type Exercise = (choices: Choices) => Outcome;

export const digestOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

const REFUSALS: ErrorCode[] = ['bad-value', 'exhausted', 'authentication'];

/** A refusal is an outcome like any other. Anything else that is thrown is a fault. */
export function attempt(action: () => Outcome): Outcome {
  try {
    return action();
  } catch (error) {
    if (error instanceof CipherbenchError && REFUSALS.includes(error.code)) return error.message;
    throw error;
  }
}

/** Numbers may differ in their last digits: sums run in different orders, and maths libraries differ. */
const TOLERANCE = 1e-8;

/** The innermost parts in which two outcomes differ, with the indices that lead to each. */
export function differences(a: Outcome, b: Outcome, path = ''): string[] {
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    return a.flatMap((item, i) => differences(item, b[i], `${path}[${i}]`));
  }
  const areNumbers = typeof a === 'number' && typeof b === 'number';
  const isSame = areNumbers ? Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a)) : a === b;
  return isSame ? [] : [`${path}: ${a} and ${b}`];
}
