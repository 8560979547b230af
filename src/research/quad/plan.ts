// Chooses how to evaluate a system, and works out its memory before any is taken.
import { elementBits, type QuadSize, quadId } from '../../info/quad.ts';
import { checkInteger } from '../../runtime/checks.ts';
import { CipherbenchError } from '../../runtime/errors.ts';
import { coveringPatterns } from './patterns.ts';

/** In the order of `quad_method` in wasm/quad/system.h. */
export const QUAD_METHODS = ['classical', 'l2', 'l4', 'cyclic', 'products'] as const;

/**
 * How to evaluate the system. All give the same bytes.
 * - `classical`: straight from the coefficients, with no tables to speak of.
 * - `l2`, `l4`: GF(2) only. The paper's tables, over blocks of 4 or 8 variables.
 * - `cyclic`: GF(2) only. Tables over overlapping sets of variables, as large as the budget allows.
 * - `products`: larger fields only. A table for each byte of products.
 */
export type QuadMethod = (typeof QUAD_METHODS)[number];

export const DEFAULT_MEMORY_BUDGET = 32 * 2 ** 20;
/** The kernel's memory ends at 1 GiB. */
export const MAX_MEMORY_BUDGET = 1000 * 2 ** 20;

export interface PlanOptions extends QuadSize {
  /** The default is the fastest that fits the budget. */
  method?: QuadMethod;
  /** The most bytes that the coefficients and tables may take. The default is 32 MiB. */
  memoryBudget?: number;
}

export interface Plan {
  method: QuadMethod;
  /** From one row of the tables to the next. */
  stride: number;
  /** The memory beside the coefficients. */
  extraBytes: number;
  /** That and the coefficients. */
  tableBytes: number;
  patterns: number[][];
}

export const methodsOf = ({ field }: QuadSize): QuadMethod[] =>
  field === 2 ? ['classical', 'l2', 'l4', 'cyclic'] : ['classical', 'products'];

export const columnBytes = ({ field, n }: QuadSize): number => (n * elementBits(field)) / 4;
export const systemBytes = (size: QuadSize): number =>
  (((size.n + 1) * (size.n + 2)) / 2) * columnBytes(size);

/** Tight rows beat rows padded to cache lines, as they span fewer pages. Buckets are written in whole vectors. */
function strideOf(size: QuadSize, method: QuadMethod): number {
  const unit = method === 'classical' ? 16 : 8;
  return Math.ceil(columnBytes(size) / unit) * unit;
}

function rowsOf({ field, n }: QuadSize, method: QuadMethod, patterns: number[][]): number {
  if (method === 'classical') return field === 2 ? 0 : field;
  if (method === 'cyclic') return patterns.reduce((rows, { length }) => rows + n * 2 ** length, 0);
  if (method === 'products') {
    const perByte = 8 / elementBits(field);
    const bytes = n / perByte;
    return 256 * ((n * (bytes + 1)) / 2 + bytes + 1);
  }
  const l = method === 'l2' ? 2 : 4;
  return (((n / l) * (n / l - 1)) / 2) * 4 ** l;
}

function layOut(size: QuadSize, method: QuadMethod, patterns: number[][] = []): Plan {
  const stride = strideOf(size, method);
  const multiplesBytes = size.field === 2 ? 0 : 256 * size.field;
  const extraBytes = multiplesBytes + rowsOf(size, method, patterns) * stride;
  return { method, stride, extraBytes, tableBytes: systemBytes(size) + extraBytes, patterns };
}

/** Shorter patterns than this are no faster than the classical method. */
const PATTERN_LENGTHS = [9, 8, 7, 6, 5, 4];

/** The plans for a method, fastest first. */
function* plansFor(size: QuadSize, method: QuadMethod): Generator<Plan> {
  if (method !== 'cyclic') yield layOut(size, method);
  else for (const length of PATTERN_LENGTHS) yield layOut(size, method, coveringPatterns(size.n, length));
}

export function checkBudget(size: QuadSize, neededBytes: number, memoryBudget = DEFAULT_MEMORY_BUDGET): void {
  checkInteger(quadId(size), 'memoryBudget', memoryBudget, 0, Number.MAX_SAFE_INTEGER);
  if (neededBytes <= Math.min(memoryBudget, MAX_MEMORY_BUDGET)) return;
  const limit =
    neededBytes > MAX_MEMORY_BUDGET
      ? `no budget goes past ${MAX_MEMORY_BUDGET}: choose another method`
      : `the budget is ${memoryBudget}: raise memoryBudget`;
  throw new CipherbenchError('memory', `${quadId(size)} needs ${neededBytes} bytes of memory, but ${limit}`);
}

/** The fastest plan that fits the budget, or else the smallest. The size has been checked. */
export function choosePlan(options: PlanOptions): Plan {
  const { method, memoryBudget = DEFAULT_MEMORY_BUDGET } = options;
  const allowed = methodsOf(options);
  if (method !== undefined && !allowed.includes(method)) {
    throw new CipherbenchError(
      'bad-value',
      `${quadId(options)}: method must be one of ${allowed.join(', ')}, got ${typeof method === 'string' ? method : typeof method}`,
    );
  }
  const methods: QuadMethod[] = method
    ? [method]
    : [options.field === 2 ? 'cyclic' : 'products', 'classical'];
  const tried: Plan[] = [];
  for (const candidate of methods) {
    for (const plan of plansFor(options, candidate)) {
      if (plan.tableBytes <= Math.min(memoryBudget, MAX_MEMORY_BUDGET)) return plan;
      tried.push(plan);
    }
  }
  return tried.reduce((a, b) => (b.tableBytes < a.tableBytes ? b : a));
}
