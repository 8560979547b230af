import type { CipherExports } from '../../runtime/cipher-instance.ts';
import { refuseTables } from '../../runtime/heap.ts';
import { elementBits, type QuadSize, quadId } from './info.ts';
import { type Plan, QUAD_METHODS } from './plan.ts';

export interface QuadExports extends CipherExports {
  build(t: number, n: number, method: number, stride: number, extraBytes: number): number;
}

/** Makes a fresh instance serve one system. Returns its memory from the first row that the method reads. */
export function buildTables(wasm: QuadExports, size: QuadSize, seed: Uint8Array, plan: Plan): Uint8Array {
  const patterns = new Uint16Array(plan.patterns.flatMap((pattern) => [pattern.length, ...pattern]));
  new Uint8Array(wasm.memory.buffer, wasm.window()).set([...seed, ...new Uint8Array(patterns.buffer)]);
  const method = QUAD_METHODS.indexOf(plan.method);
  const rows = wasm.build(elementBits(size.field), size.n, method, plan.stride, plan.extraBytes);
  if (rows === 0) refuseTables(quadId(size), plan.tableBytes);
  wasm.wipe(wasm.windowBytes());
  return new Uint8Array(wasm.memory.buffer, rows);
}
