import { checkCount, checkOptions } from '../../runtime/checks.ts';
import { cipherKernel } from '../../runtime/cipher-instance.ts';
import { withHeap } from '../../runtime/heap.ts';
import { type KernelSource, kept } from '../../runtime/kernel.ts';
import { kernelCipher } from '../../runtime/kernel-cipher.ts';
import { publicSeed } from '../../runtime/public-seed.ts';
import type { Cipher } from '../../runtime/types.ts';
import { buildTables, type QuadExports } from './build.ts';
import { quadInfo } from './info.ts';
import { checkBudget, choosePlan, type PlanOptions, type QuadMethod } from './plan.ts';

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

export const quadOn = (source: KernelSource) =>
  function quad(options: QuadOptions): Quad {
    checkCount('quad', arguments, 1);
    checkOptions('quad', ['field', 'n', 'seed', 'method', 'memoryBudget'], options);
    const { field, n, memoryBudget } = options;
    const size = { field, n };
    const info = quadInfo(size);
    const seed = publicSeed(info.id, options.seed);
    const plan = choosePlan({ field, n, memoryBudget, method: options.method });
    const { method, tableBytes } = plan;
    checkBudget(size, tableBytes, memoryBudget);

    return kept(source, [info.id, method, tableBytes, seed].join(), () => {
      const kernel = cipherKernel(withHeap(source, info.id, tableBytes), (wasm: QuadExports) =>
        buildTables(wasm, size, seed, plan),
      );
      return { ...kernelCipher(info, kernel, { step: info.keyBytes, lookahead: 128 }), method, tableBytes };
    });
  };
