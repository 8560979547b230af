// How much memory the tests take, worked out before any is taken.
import type { RandomnessExports } from './counter.ts';
import type { TestParameters } from './options.ts';

/** For one sequence and its spectrum, and for all the workers of a run together. */
export const MEMORY_LIMIT_BYTES = 1e9;

/** The module itself, and the tables of the tests that have no parameter. */
const FIXED_BYTES = 3 * 2 ** 20;

/** It depends on the length alone, so that a result is the same on every device and any number of workers. */
export function spectrumFits(wasm: RandomnessExports, bits: number): boolean {
  return bits / 8 + wasm.spectrumBytes(bits) <= MEMORY_LIMIT_BYTES;
}

/** The most that the module's memory grows to, for sequences of this length. */
export function moduleBytes(wasm: RandomnessExports, bits: number, parameters: TestParameters): number {
  const { nonOverlappingTemplateLength, serialLength, approximateEntropyLength } = parameters;
  const patterns = 2 ** Math.max(nonOverlappingTemplateLength, serialLength, approximateEntropyLength + 1);
  return FIXED_BYTES + bits / 8 + 4 * patterns + (spectrumFits(wasm, bits) ? wasm.spectrumBytes(bits) : 0);
}
