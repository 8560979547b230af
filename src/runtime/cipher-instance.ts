// The host's side of wasm/lib/cipher.h: it moves bytes through a cipher module's window.
import { type Borrowed, copyInto, lengthOf, plainView } from './bytes.ts';
import { Kernel, type KernelExports, type KernelSource } from './kernel.ts';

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

  setup(variant: number, decrypt: boolean, key: Borrowed, nonce?: Borrowed, counter = 0): void {
    const keyBytes = lengthOf(key);
    this.window.set(key as Uint8Array);
    if (nonce) this.window.set(nonce as Uint8Array, keyBytes);
    this.wasm.setup(variant, decrypt ? 1 : 0, keyBytes, nonce ? lengthOf(nonce) : 0, counter);
  }

  /** Processes `data`, padded with zeros to `paddedBytes`, and returns a view of the unpadded result. */
  process(data: Borrowed, paddedBytes: number, length = lengthOf(data)): Uint8Array {
    this.window.set(data as Uint8Array);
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
  pump(data: Borrowed, out: Borrowed, start: number, step: number, padding: number): number {
    const length = lengthOf(data);
    const room = this.window.length - (this.window.length % step);
    let at = start;
    for (; length + padding - at > room; at += room)
      copyInto(out, this.process(plainView(data, at, at + room), room, room), at);
    copyInto(
      out,
      this.process(at === 0 ? data : plainView(data, at), length - at + padding, length - at),
      at,
    );
    return length - at;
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
