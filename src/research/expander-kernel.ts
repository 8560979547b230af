import source from '#wasm/simd/expander';
import { W_INPUT_BYTES } from '../info/expander.ts';
import { Kernel, type KernelExports } from '../runtime/kernel.ts';
import type { Expander } from './expander-passes.ts';

interface ExpanderExports extends KernelExports {
  input(): number;
  output(): number;
  expand(pieces: number): void;
  wipe(pieces: number): void;
}

const kernel = new Kernel(source, (wasm: ExpanderExports) => ({
  wasm: { ...wasm },
  memory: new Uint8Array(wasm.memory.buffer),
  inputAt: wasm.input(),
  outputAt: wasm.output(),
}));

export const w: Expander = {
  apply(input, output) {
    const { wasm, memory, inputAt, outputAt } = kernel.get();
    const pieces = input.length / W_INPUT_BYTES;
    memory.set(input, inputAt);
    wasm.expand(pieces);
    output.set(memory.subarray(outputAt, outputAt + output.length));
    wasm.wipe(pieces);
  },
  preload: () => kernel.preload(),
  release: () => kernel.release(),
};
