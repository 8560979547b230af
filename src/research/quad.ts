import source from '#wasm/simd/quad';
import { elementBits, type QuadSize, quadInfo } from '../info/quad.ts';
import { checkOptions } from '../runtime/checks.ts';
import { type CipherExports, cipherKernel } from '../runtime/cipher-instance.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { kernelCipher } from '../runtime/kernel-cipher.ts';
import { publicSeed } from '../runtime/public-seed.ts';
import type { Cipher } from '../runtime/types.ts';
import {
  checkBudget,
  choosePlan,
  type Plan,
  type PlanOptions,
  QUAD_METHODS,
  type QuadMethod,
} from './quad/plan.ts';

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

interface QuadExports extends CipherExports {
  build(t: number, n: number, method: number, stride: number, tableBytes: number): number;
}

function build(wasm: QuadExports, { field, n }: QuadSize, seed: Uint8Array, plan: Plan): boolean {
  const windowView = (): Uint8Array => new Uint8Array(wasm.memory.buffer, wasm.window(), wasm.windowBytes());
  const patterns = new Uint16Array(plan.patterns.flatMap((pattern) => [pattern.length, ...pattern]));
  windowView().set([...seed, ...new Uint8Array(patterns.buffer)]);
  const built = wasm.build(
    elementBits(field),
    n,
    QUAD_METHODS.indexOf(plan.method),
    plan.stride,
    plan.extraBytes,
  );
  wasm.wipe(wasm.windowBytes());
  return built !== 0;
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
  checkOptions('quad', '{ field, n }', options);
  const size = { field: options.field, n: options.n };
  const info = quadInfo(size);
  const seed = publicSeed(info.id, options.seed);
  const plan = choosePlan(options);
  const { method, tableBytes } = plan;
  checkBudget(size, tableBytes, options.memoryBudget);

  const key = [info.id, method, tableBytes, seed].join();
  const known = ciphers.get(key);
  if (known) return known;
  const kernel = cipherKernel(source, (wasm: QuadExports) => {
    if (build(wasm, size, seed, plan)) return;
    throw new CipherbenchError(
      'memory',
      `${info.id} needs ${tableBytes} bytes of memory, which this device refused`,
    );
  });
  const cipher = {
    ...kernelCipher(info, kernel, { step: info.keyBytes, lookahead: 128 }),
    method,
    tableBytes,
  };
  ciphers.set(key, cipher);
  return cipher;
}
