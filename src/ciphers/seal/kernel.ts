import source from '#wasm/simd/seal';
import { Kernel } from '../../runtime/kernel.ts';
import { type SealExports, SealInstance } from './instance.ts';

export const kernel: Kernel<SealExports, SealInstance> = /* @__PURE__ */ new Kernel(
  source,
  (wasm) => new SealInstance(wasm),
);

/**
 * Compiles the module behind `seal`, `open` and their streams now, asynchronously. Optional, except in old
 * WebViews that refuse synchronous compiles.
 * @example
 * import { generateKey, preload, seal } from 'cipherbench';
 * await preload();
 * const box = seal(generateKey(), new TextEncoder().encode('hello'));
 */
export function preload(): Promise<void> {
  return kernel.preload();
}
