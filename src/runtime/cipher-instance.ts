// The host's side of wasm/lib/cipher.h: it moves bytes through a cipher module's window.
import { Kernel, type KernelExports, type KernelSource } from './kernel.ts';
import type { CipherParams } from './types.ts';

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
  readonly window: Uint8Array;
  private readonly wasm: CipherExports;
  /** A view of the window's start. Messages tend to repeat their length, and a new view costs 40 ns. */
  private front: Uint8Array;
  /** How much of the window needs wiping. */
  private dirtyBytes = 0;

  constructor(wasm: CipherExports) {
    const { buffer } = wasm.memory;
    // Engines keep exports in a dictionary, which is slower to call through than a plain object.
    this.wasm = { ...wasm };
    this.state = new Uint8Array(buffer, wasm.state(), wasm.stateBytes());
    this.window = new Uint8Array(buffer, wasm.window(), wasm.windowBytes());
    this.front = this.window;
  }

  setup(variant: number, decrypt: boolean, { key, nonce, counter }: CipherParams): void {
    this.window.set(key);
    if (nonce) this.window.set(nonce, key.length);
    this.wasm.setup(variant, decrypt ? 1 : 0, key.length, nonce ? nonce.length : 0, counter ?? 0);
  }

  /** Processes `data`, padded with zeros to `paddedBytes`, and returns a view of the unpadded result. */
  process(data: Uint8Array, paddedBytes: number): Uint8Array {
    const { length } = data;
    this.window.set(data);
    if (paddedBytes > length && this.dirtyBytes > length) this.window.fill(0, length, paddedBytes);
    if (paddedBytes > this.dirtyBytes) this.dirtyBytes = paddedBytes;
    this.wasm.process(paddedBytes);
    if (this.front.length !== length) this.front = this.window.subarray(0, length);
    return this.front;
  }

  /**
   * Processes `data` from `start` into `out`, a window at a time. `padding` zeros follow it, to make whole
   * steps. Returns where in the window they are, which for an XOR cipher is the keystream that comes next.
   */
  pump(data: Uint8Array, out: Uint8Array, start: number, step: number, padding: number): number {
    const room = this.window.length - (this.window.length % step);
    let at = start;
    while (data.length + padding - at > room) {
      out.set(this.process(data.subarray(at, at + room), room), at);
      at += room;
    }
    const last = at === 0 ? data : data.subarray(at);
    out.set(this.process(last, last.length + padding), at);
    return last.length;
  }

  wipe(): void {
    this.wasm.wipe(this.dirtyBytes);
    this.dirtyBytes = 0;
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
