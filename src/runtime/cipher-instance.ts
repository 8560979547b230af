// The host's side of wasm/lib/cipher.h.

import { type Borrowed, lengthOf } from './bytes.ts';
import { Kernel, type KernelExports, type KernelSource } from './kernel.ts';
import { DataWindow } from './window.ts';

export interface CipherExports extends KernelExports {
  window(): number;
  windowBytes(): number;
  state(): number;
  stateBytes(): number;
  setup(variant: number, decrypt: number, keyBytes: number, nonceBytes: number, counter: number): void;
  process(bytes: number): void;
  wipe(bytes: number): void;
}

export class CipherInstance {
  readonly state: Uint8Array;
  readonly window: DataWindow;
  readonly wasm: CipherExports;

  constructor(wasm: CipherExports) {
    const { buffer } = wasm.memory;
    // Engines keep exports in a dictionary, which is slower to call through than a plain object.
    this.wasm = { ...wasm };
    this.state = new Uint8Array(buffer, wasm.state(), wasm.stateBytes());
    this.window = new DataWindow(new Uint8Array(buffer, wasm.window(), wasm.windowBytes()));
  }

  setup(variant: number, decrypt: boolean, key: Borrowed, nonce?: Borrowed, counter = 0): void {
    const keyBytes = lengthOf(key);
    this.window.bytes.set(key as Uint8Array);
    if (nonce) this.window.bytes.set(nonce as Uint8Array, keyBytes);
    this.wasm.setup(variant, +decrypt, keyBytes, nonce ? lengthOf(nonce) : 0, counter);
  }

  wipe(): void {
    this.wasm.wipe(this.window.takeDirtyBytes());
  }
}

export type CipherKernel = Kernel<CipherExports, CipherInstance>;

/** A cipher module. `prepare` runs once for each instance, for a kernel that has tables to build. */
export function cipherKernel<Exports extends CipherExports>(
  source: KernelSource,
  prepare?: (wasm: Exports) => void,
): CipherKernel {
  return new Kernel(source, (wasm: CipherExports) => {
    prepare?.(wasm as Exports);
    return new CipherInstance(wasm);
  });
}
