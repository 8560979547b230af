import source from '#wasm/simd/quad';
import { quadInfo } from '../info/quad.ts';
import { checkCount, checkOptions } from '../runtime/checks.ts';
import { cipherKernel } from '../runtime/cipher-instance.ts';
import { kernelCipher } from '../runtime/kernel-cipher.ts';
import { publicSeed } from '../runtime/public-seed.ts';
import type { Cipher } from '../runtime/types.ts';
import { buildTables, type QuadExports } from './quad/build.ts';
import { checkBudget, choosePlan, type PlanOptions, type QuadMethod } from './quad/plan.ts';

export type { QuadField } from '../info/quad.ts';
export type { QuadMethod };

/** One QUAD system, and how to evaluate it. */
export interface QuadOptions extends PlanOptions {
  /** 32 public bytes from which the equations are derived, in place of the package's own. */
  seed?: Uint8Array;
}

/** A QUAD cipher, and what was chosen for it. */
export interface Quad extends Cipher {
  readonly method: QuadMethod;
  /** The memory of the coefficients and tables, which is held from first use until `release()`. */
  readonly tableBytes: number;
}

const ciphers = new Map<string, Quad>();

/**
 * QUAD(field, n, n), a research stream cipher without authentication. Key: n·log₂(field)/8 bytes. Nonce: 10
 * bytes, never repeated under one key. At most 128 GiB for one key and nonce. `info.security` follows the size.
 *
 * The same options give the same object. Its tables are built at first use, shared by its streams, and held
 * until `release()`. Throws `memory` at once if they would exceed the budget.
 * @example
 * import { quad } from 'cipherbench/research/quad';
 * const cipher = quad({ field: 2, n: 160 });
 * const key = crypto.getRandomValues(new Uint8Array(20));
 * const nonce = crypto.getRandomValues(new Uint8Array(10));
 * const ciphertext = cipher.encrypt({ key, nonce }, new TextEncoder().encode('hello'));
 * cipher.release();
 */
export function quad(options: QuadOptions): Quad {
  checkCount('quad', arguments, 1);
  checkOptions('quad', ['field', 'n', 'seed', 'method', 'memoryBudget'], options);
  const { field, n, memoryBudget } = options;
  const size = { field, n };
  const info = quadInfo(size);
  const seed = publicSeed(info.id, options.seed);
  const plan = choosePlan({ field, n, memoryBudget, method: options.method });
  const { method, tableBytes } = plan;
  checkBudget(size, tableBytes, memoryBudget);

  const key = [info.id, method, tableBytes, seed].join();
  const known = ciphers.get(key);
  if (known) return known;
  const kernel = cipherKernel(source, (wasm: QuadExports) => buildTables(wasm, size, seed, plan));
  const cipher = {
    ...kernelCipher(info, kernel, { step: info.keyBytes, lookahead: 128 }),
    method,
    tableBytes,
  };
  ciphers.set(key, cipher);
  return cipher;
}
