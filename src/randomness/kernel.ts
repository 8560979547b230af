import source from '#wasm/simd/randomness';
import { Kernel } from '../runtime/kernel.ts';
import type { RandomnessExports } from './counter.ts';

export const kernel: Kernel<RandomnessExports, RandomnessExports> = new Kernel(source, (wasm) => wasm);
