// The host's side of wasm/seal/seal.h.
import type { KernelExports } from '../../runtime/kernel.ts';
import type { Bytes } from '../../runtime/types.ts';
import { authenticationError, NONCE_BYTES, OVERHEAD_BYTES, TAG_BYTES } from './box.ts';

export const WINDOW_BYTES = 16384;

/** Offsets in `seal_io`. */
export const STREAM_AT = 16;
export const KEY_AT = 64;
const NONCE_AT = 104;
const WINDOW_AT = 128;

export interface SealExports extends KernelExports {
  io(): number;
  start(domain: number): void;
  associate(bytes: number): void;
  xor(bytes: number): void;
  authenticate(bytes: number): void;
  finish(at: number): void;
  verify(): number;
  wipe(bytes: number): void;
  beginStream(): void;
  startChunk(): void;
  mark(byte: number, decrypt: number): number;
  endChunk(mark: number): void;
}

export class SealInstance {
  readonly wasm: SealExports;
  readonly io: Uint8Array;
  readonly nonce: Bytes;
  /** The tag that `wasm.verify` expects. */
  readonly tag: Uint8Array;
  /** The latest views. Messages tend to repeat their length, and a new view costs as much as a short tag. */
  private textView: Uint8Array = new Uint8Array(0);
  private boxView = this.textView;
  /** How much of the window needs wiping. */
  private dirtyBytes = 0;

  constructor(wasm: SealExports) {
    const { buffer } = wasm.memory;
    this.wasm = { ...wasm };
    this.io = new Uint8Array(buffer, wasm.io());
    this.nonce = new Uint8Array(buffer, wasm.io() + NONCE_AT, NONCE_BYTES);
    this.tag = this.io.subarray(0, TAG_BYTES);
  }

  /** Starts a message under the nonce that is in place. */
  start(key: Uint8Array, associatedData?: Uint8Array, domain = 0): void {
    this.io.set(key, KEY_AT);
    this.wasm.start(domain);
    this.associate(associatedData);
  }

  associate(data?: Uint8Array): void {
    if (data) this.pump(data, this.wasm.associate);
  }

  /** Reads the nonce and the tag of a box, and returns its ciphertext. */
  unpack(box: Uint8Array): Uint8Array {
    const end = box.length - TAG_BYTES;
    for (let i = 0; i < NONCE_BYTES; i++) this.nonce[i] = box[i];
    for (let i = 0; i < TAG_BYTES; i++) this.tag[i] = box[end + i];
    return box.subarray(NONCE_BYTES, end);
  }

  /** Copies at most a window of data in. */
  load(data: Uint8Array): void {
    if (data.length > this.dirtyBytes) this.dirtyBytes = data.length;
    this.io.set(data, WINDOW_AT);
  }

  /** Runs `step` on each window of `data`, and copies what it leaves there to `out`. */
  pump(data: Uint8Array, step: (bytes: number, at: number) => void, out?: Uint8Array): void {
    for (let at = 0; at < data.length; at += WINDOW_BYTES) {
      const piece = data.length > WINDOW_BYTES ? data.subarray(at, at + WINDOW_BYTES) : data;
      this.load(piece);
      step(piece.length, at);
      out?.set(this.text(piece.length), at);
    }
  }

  readonly encrypt = (bytes: number): void => {
    this.wasm.xor(bytes);
    this.wasm.authenticate(bytes);
  };

  readonly decrypt = (bytes: number): void => {
    this.wasm.authenticate(bytes);
    this.wasm.xor(bytes);
  };

  /** Throws unless `tag` is that of the text so far. */
  verify(): void {
    if (!this.wasm.verify()) throw authenticationError();
  }

  /** Decrypts into a buffer that nobody else sees until the tag is right, so one pass is enough. */
  openPrivately(ciphertext: Uint8Array): Bytes {
    const message = new Uint8Array(ciphertext.length);
    this.pump(ciphertext, this.decrypt, message);
    if (this.wasm.verify()) return message;
    message.fill(0);
    throw authenticationError();
  }

  /** A view of the window's start. */
  text(bytes: number): Uint8Array {
    if (this.textView.length !== bytes) this.textView = this.io.subarray(WINDOW_AT, WINDOW_AT + bytes);
    return this.textView;
  }

  /** A view of the box whose ciphertext is in the window. */
  box(bytes: number): Uint8Array {
    this.wasm.finish(bytes);
    const length = bytes + OVERHEAD_BYTES;
    if (this.boxView.length !== length) this.boxView = this.io.subarray(NONCE_AT, NONCE_AT + length);
    return this.boxView;
  }

  /** A view of the tag of the text so far. */
  finish(): Uint8Array {
    this.wasm.finish(0);
    return this.tag;
  }

  wipe(): void {
    this.wasm.wipe(this.dirtyBytes);
    this.dirtyBytes = 0;
  }
}
