// Chromium frees dead arrays on another thread, in spells that hold up every allocation, whichever row is running.
// Samples cannot say whose those spells are, so the freeing of a result is timed by itself and added to its row.
// Shrinking a resizable array gives its pages back at the same cost, and unlike `transfer` detaches nothing, which
// would slow all later JavaScript.

import type { Clock } from './clock.ts';

/** Smaller arrays share their pages, and cost much less. */
const LEAST_BYTES = 8192;
const BATCH_BYTES = 4 * 2 ** 20;
const BATCHES = 3;

/** The other engines' freeing is within their samples. Before Chrome 111, a script cannot free an array. */
const freesAside = (): boolean =>
  !!globalThis.navigator?.userAgent.includes('Chrome/') && 'resize' in ArrayBuffer.prototype;

function bufferOf(output: unknown): ArrayBufferLike | undefined {
  if (ArrayBuffer.isView(output)) return output.buffer;
  return output instanceof ArrayBuffer ? output : undefined;
}

/** Tells a row whose calls each give a new array from one that fills the same again. */
export class Outputs {
  /** The length of the latest output, if it was a new array. */
  freshBytes = 0;
  private readonly seen = new WeakSet<ArrayBufferLike>();

  add(output: unknown): void {
    const buffer = bufferOf(output);
    this.freshBytes = buffer && !this.seen.has(buffer) ? buffer.byteLength : 0;
    if (buffer) this.seen.add(buffer);
  }
}

/** The nanoseconds that it takes to free an array of this length, once it has been written. */
function freeingNs(bytes: number, clock: Clock): number {
  const times = Array.from({ length: BATCHES }, () => {
    const batch = Array.from({ length: BATCH_BYTES / bytes }, () =>
      new Uint8Array(new ArrayBuffer(bytes, { maxByteLength: bytes })).fill(1),
    );
    const start = clock.nextEdge();
    for (const { buffer } of batch) buffer.resize(0);
    return (clock.now() - start + clock.tickMs / 2) / batch.length;
  });
  return 1e6 * Math.min(...times);
}

/**
 * What samples leave out of each call, in nanoseconds, for the rows with these outputs. Those that differ by a tag
 * or a nonce share one measurement, so that its error moves no ratio of theirs.
 */
export function freeingCosts(outputs: Outputs[], clock: Clock): number[] {
  const perByte = new Map<number, number>();
  return outputs.map(({ freshBytes }) => {
    if (freshBytes < LEAST_BYTES || !freesAside()) return 0;
    const bytes = Math.min(2 ** Math.round(Math.log2(freshBytes)), BATCH_BYTES);
    const ns = perByte.get(bytes) ?? freeingNs(bytes, clock) / bytes;
    perByte.set(bytes, ns);
    return ns * freshBytes;
  });
}
