// Cases for QUAD's methods, tables and sizes.
import { loadQuad } from '../../catalog/quad.ts';
import { QUAD_FIELDS, type QuadSize, quadId } from '../../info/quad.ts';
import { referenceQuad } from '../../reference/quad.ts';
import {
  choosePlan,
  columnBytes,
  DEFAULT_MEMORY_BUDGET,
  MAX_MEMORY_BUDGET,
  METHODS_OF,
  type QuadMethod,
  RAISE_BUDGET,
  systemBytes,
} from '../../research/quad/plan.ts';
import { CipherbenchError } from '../../runtime/errors.ts';
import type { Cipher } from '../../runtime/types.ts';
import { buildOf, ourBackend } from '../contenders.ts';
import { type Backend, type CipherOperation, KiB, MiB } from '../settings.ts';
import { type Case, type Context, NotRun } from '../suite.ts';
import { cipherCase } from './cipher.ts';

/** The sizes in Tables 1 and 2 of Tanaka, Nishide and Sakurai, from the smallest system to the largest. */
export const TABLE_SIZES: QuadSize[] = QUAD_FIELDS.flatMap((field) =>
  [32, 64, 128, 160, 256, 320, 512].map((n) => ({ field, n })),
).sort((a, b) => systemBytes(a) - systemBytes(b));

/** The three sizes that QUAD's authors timed. */
export const CLASSIC_SIZES: QuadSize[] = [
  { field: 2, n: 160 },
  { field: 16, n: 40 },
  { field: 256, n: 20 },
];

/** Runs `load` under the run's memory budget. Only the long form goes past the default one. */
export async function withinBudget<Loaded>(
  { settings }: Context,
  load: (memoryBudget: number | undefined) => Promise<Loaded> | Loaded,
): Promise<Loaded> {
  try {
    return await load(settings.long ? MAX_MEMORY_BUDGET : undefined);
  } catch (error) {
    if (!(error instanceof CipherbenchError && error.message.endsWith(RAISE_BUDGET))) throw error;
    throw new NotRun('skipped', error.message.replace(RAISE_BUDGET, 'the long form includes it'));
  }
}

/** QUAD on a CPU backend. The TypeScript version has only the classical method. */
export function loadQuadOn(
  backend: Backend,
  size: QuadSize,
  context: Context,
  method?: QuadMethod,
): Promise<Cipher> {
  return withinBudget(context, async (memoryBudget) =>
    backend === 'js'
      ? referenceQuad({ ...size, memoryBudget })
      : (await loadQuad(buildOf(backend))).quad({ ...size, method, memoryBudget }),
  );
}

export interface QuadCaseOptions {
  /** The default is the best of ours. */
  backend?: Backend;
  /** It becomes the row's variant. Without it, the row has none, and the method is the default one. */
  method?: QuadMethod;
  /** The default is `stream`. */
  operation?: CipherOperation;
  /** The default keeps the TypeScript version's calls short. */
  bytes?: number;
}

/** One row, with `details.method` and `details.tableBytes`. */
export function quadCase(size: QuadSize, options: QuadCaseOptions = {}): Case {
  const algorithm = quadId(size);
  const { backend = ourBackend(algorithm), method, operation = 'stream' } = options;
  const bytes =
    options.bytes ?? (columnBytes(size) <= 40 ? 16 * KiB : systemBytes(size) < MiB ? 4 * KiB : KiB);
  const plan =
    backend === 'js'
      ? { method: 'classical', tableBytes: systemBytes(size) }
      : choosePlan({ ...size, method });
  // The TypeScript version would take seconds to vouch for a large system.
  const isLarge = systemBytes(size) > 4 * MiB;
  return cipherCase(
    { algorithm, backend, operation, bytes, ...(method && { variant: method }) },
    {
      load: (context) => loadQuadOn(backend, size, context, method),
      witness: (witness, context) =>
        loadQuadOn(isLarge && backend === 'wasm-simd' ? 'wasm-scalar' : witness, size, context),
      details: { method: plan.method, tableBytes: plan.tableBytes },
    },
  );
}

/** The one-off operation `tables`: a new instance derives the system and builds a method's tables. */
export function quadTablesCase(size: QuadSize, method: QuadMethod, backend: Backend = ourBackend()): Case {
  const use = quadCase(size, { backend, method, operation: 'encrypt', bytes: 64 });
  return {
    ...use,
    operation: 'tables',
    bytes: 0,
    async prepare(context) {
      const subject = await use.prepare(context);
      const cipher = await loadQuadOn(backend, size, context, method);
      const call = (): Promise<void> => {
        cipher.release();
        return cipher.preload();
      };
      return { ...subject, oneOff: true, call };
    },
  };
}

/** A row for each method that the field has. */
export const quadMethodCases = (size: QuadSize, bytes?: number): Case[] =>
  METHODS_OF[size.field].map((method) => quadCase(size, { backend: ourBackend(), method, bytes }));

/** Our kernel by its default method, and the TypeScript version. */
export const quadBaselineCases = (size: QuadSize, bytes?: number): Case[] =>
  [ourBackend(), 'js' as const].map((backend) => quadCase(size, { backend, bytes }));

const isRefused = (size: QuadSize, { settings }: Context): boolean =>
  systemBytes(size) > DEFAULT_MEMORY_BUDGET && !settings.long;

/** The order of a run: sizes past the budget come first, so that they say so even if time runs out. */
export const tableSizesFor = (context: Context): QuadSize[] =>
  TABLE_SIZES.toSorted((a, b) => Number(isRefused(b, context)) - Number(isRefused(a, context)));

/** A stage's share of the time. Set-up and each check take 160 steps, which for a large system are most of it. */
export const quadWeight = (size: QuadSize, context: Context): number =>
  isRefused(size, context) ? 0.01 : 1 + systemBytes(size) / (2 * MiB);
