// The one timing loop.
import type { Clock } from './clock.ts';
import { Outputs } from './freeing.ts';
import type { Subject } from './suite.ts';

/** Every output lands here, so that no engine can drop the work behind it. */
export const sink: { output: unknown } = { output: undefined };

export const isPromise = (output: unknown): boolean =>
  typeof (output as Promise<unknown>)?.then === 'function';

function repeat(call: () => unknown, times: number): void {
  for (let i = 0; i < times; i++) sink.output = call();
}

async function repeatAwaiting(call: () => unknown, times: number): Promise<void> {
  for (let i = 0; i < times; i++) sink.output = await call();
}

const WAKING_CALLS = 12;
/** A slice is cold if it takes so many times as long as the one after it. */
const COLD = 1.08;

/** A batch of operations, and the time that it took. */
export interface Sample {
  ms: number;
  operations: number;
  /** The part of `ms` that passed in one stall: the longest gap between readings, less the next longest. */
  stallMs: number;
}

/** Calls that were made to warm up. */
export interface Rehearsal {
  calls: number;
  ms: number;
  /** How long one took in the end. */
  callMs: number;
}

export const nsOf = ({ ms, operations }: Sample): number => (1e6 * ms) / operations;

/** Times one operation in batches. */
export class Sampler {
  /** The latest estimate of one call. */
  callMs = 0;
  readonly outputs = new Outputs();
  private readonly clock: Clock;
  private readonly call: () => unknown;
  private readonly operationsDone: Subject['operationsDone'];
  private awaits = false;
  private coldTurns = 0;

  constructor(
    clock: Clock,
    { call, operationsDone, watch }: Pick<Subject, 'call' | 'operationsDone' | 'watch'>,
  ) {
    this.clock = clock;
    this.call = call;
    this.operationsDone = operationsDone;
    if (!watch) return;
    const { start, warmUp, sample } = this;
    this.start = () => watch(start.bind(this));
    this.warmUp = (ms) => watch(warmUp.bind(this, ms));
    this.sample = (ms) => watch(sample.bind(this, ms));
  }

  /** Makes the first call, which shows whether the operation is asynchronous and roughly how slow. */
  async start(): Promise<void> {
    const before = this.clock.now();
    const output = this.call();
    this.awaits = isPromise(output);
    sink.output = await output;
    this.callMs = this.clock.now() - before;
    this.outputs.add(sink.output);
  }

  /** A first call pays for compiling and for fresh memory, so it alone should condemn no row. */
  async tryAgain(): Promise<void> {
    const firstMs = this.callMs;
    await this.start();
    this.callMs = Math.min(firstMs, this.callMs);
  }

  /** Calls for about `ms`. */
  async warmUp(ms: number): Promise<Rehearsal> {
    const { clock } = this;
    const start = clock.now();
    let calls = 0;
    let elapsed = 0;
    while (elapsed < ms) {
      const times = Math.max(1, calls >> 5);
      await this.repeat(times);
      calls += times;
      elapsed = clock.now() - start;
    }
    const callMs = elapsed / calls;
    this.learn(callMs);
    return { calls, ms: elapsed, callMs };
  }

  /** Warms up for two slices. If the first is often the slower, the row needs a slice to win back the caches. */
  async rehearse(): Promise<Rehearsal> {
    const first = await this.warmUp(this.clock.sliceMs);
    const second = await this.warmUp(this.clock.sliceMs);
    this.coldTurns += first.callMs > COLD * second.callMs ? 1 : -1;
    return { calls: first.calls + second.calls, ms: first.ms + second.ms, callMs: second.callMs };
  }

  /** How long `sample(ms)` takes. */
  costMs(ms: number): number {
    return Math.max(this.lengthMs(ms), this.callMs) + this.clock.tickMs;
  }

  /**
   * Times a batch of at least `ms`. It starts on a tick's edge and ends at
   * the first reading past a later edge, so a coarse clock adds an error of only one stride between readings.
   */
  async sample(ms: number): Promise<Sample> {
    const { clock, call } = this;
    const length = this.lengthMs(ms);
    const stride = this.callMs > 0 ? Math.ceil(Math.max(0.1, clock.tickMs / 20) / this.callMs) : 1;
    await this.leadIn(stride);

    const doneBefore = this.operationsDone?.() ?? 0;
    const start = clock.nextEdge();
    let calls = 0;
    let elapsed = 0;
    let [longest, second] = [0, stride * this.callMs];
    // Readings are whole ticks, give or take their rounding.
    while (elapsed < length - clock.tickMs / 100) {
      if (this.awaits) await repeatAwaiting(call, stride);
      else repeat(call, stride);
      calls += stride;
      const step = clock.now() - start - elapsed;
      elapsed += step;
      second = Math.max(second, Math.min(longest, step));
      longest = Math.max(longest, step);
    }
    // On average, the last reading is stale by half a stride or half a tick, whichever is less.
    const unseen = Math.min((elapsed / calls) * stride, clock.tickMs) / 2;
    this.learn((elapsed + unseen) / calls);
    this.outputs.add(sink.output);
    const operations = this.operationsDone ? this.operationsDone() - doneBefore : calls;
    return {
      ms: elapsed + unseen,
      operations,
      stallMs: Math.max(0, longest - second - clock.tickMs),
    };
  }

  /**
   * The row before this one has had the caches. Where the work is handed to another thread, that must also wake.
   */
  private leadIn(stride: number): void | Promise<void> {
    const inSlice = this.clock.sliceMs / this.callMs;
    if (this.coldTurns > 0 && this.callMs > 0) return this.repeat(Math.ceil(inSlice));
    if (inSlice < 2) return;
    return this.repeat(this.awaits ? Math.max(stride, Math.min(WAKING_CALLS, Math.floor(inSlice))) : stride);
  }

  /** Follows a fall at once and a rise slowly, since one slow batch has most likely been interrupted. */
  private learn(callMs: number): void {
    this.callMs = Math.min(callMs, 1.25 * this.callMs || callMs);
  }

  /** Calls that are as long as a tick need longer batches to keep that error within 2.5%. */
  private lengthMs(ms: number): number {
    return Math.max(ms, this.clock.sliceMs, 20 * Math.min(this.callMs, this.clock.tickMs));
  }

  private repeat(times: number): void | Promise<void> {
    return this.awaits ? repeatAwaiting(this.call, times) : repeat(this.call, times);
  }
}
