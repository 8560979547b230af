// Cuts a stream of bytes into frames, however its writer cut it.
import { checkBytes } from '../../runtime/checks.ts';
import type { Bytes } from '../../runtime/types.ts';

export type Emit = (bytes: Bytes) => void;

/** What to do with frames. A frame's bytes are valid only during the call. */
export interface FrameHandler {
  /** The length of the next frame. */
  frameBytes(): number;
  start?(emit: Emit): void;
  frame(bytes: Uint8Array, emit: Emit): void;
  /** Takes what is left at the end, which is less than a frame. */
  end(bytes: Uint8Array, emit: Emit): void;
  /** Runs when the stream ends, fails or, where the runtime tells of it, is cancelled. */
  wipe(): void;
}

export function framedStream(
  owner: string,
  maxFrameBytes: number,
  handler: FrameHandler,
): TransformStream<Uint8Array, Bytes> {
  const pending = new Uint8Array(maxFrameBytes);
  let pendingBytes = 0;
  let emit: Emit;

  function take(input: Uint8Array): void {
    checkBytes(owner, 'each chunk', input);
    for (let at = 0; at < input.length; ) {
      const frameBytes = handler.frameBytes();
      const piece = input.subarray(at, at + frameBytes - pendingBytes);
      at += piece.length;
      if (piece.length === frameBytes) {
        handler.frame(piece, emit);
        continue;
      }
      pending.set(piece, pendingBytes);
      pendingBytes = (pendingBytes + piece.length) % frameBytes;
      if (pendingBytes === 0) handler.frame(pending.subarray(0, frameBytes), emit);
    }
  }

  function wipe(): void {
    pending.fill(0);
    handler.wipe();
  }

  // TypeScript's DOM types lack `cancel`.
  const transformer: Transformer<Uint8Array, Bytes> & { cancel(): void } = {
    start(controller) {
      emit = (bytes) => controller.enqueue(bytes);
      handler.start?.(emit);
    },
    transform(input) {
      try {
        take(input);
      } catch (error) {
        wipe();
        throw error;
      }
    },
    flush() {
      try {
        handler.end(pending.subarray(0, pendingBytes), emit);
      } finally {
        wipe();
      }
    },
    cancel: wipe,
  };
  return new TransformStream(transformer);
}
