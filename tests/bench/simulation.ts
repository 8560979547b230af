// A device whose time passes only when it works, so that no test depends on real speed.
import { onTestFinished, vi } from 'vitest';
import { relay } from '../../src/bench/engine/relay.ts';
import { runLeg } from '../../src/bench/engine/run.ts';

/** From 0 to 1, the same for a seed on every machine. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** `slowness(ms)` is how many times as long any work takes at that moment. */
export function simulatedDevice(tickMs = 0.1, slowness = () => 1, seed = 1) {
  const [{ random }, { now }] = [Math, Date];
  Math.random = seededRandom(seed);
  // No real time passes between simulated workers.
  Date.now = () => 0;
  onTestFinished(() => {
    Math.random = random;
    Date.now = now;
  });
  let readAt = 0;
  const device = {
    ms: 0,
    changes: 0,
    leg: 0,
    tasksMs: 0,
    ghz: 3,
    work(ms) {
      device.ms += ms * slowness(device.ms);
    },
    host: {
      now() {
        // Only a caller that spins on the clock is charged for reading it.
        if (device.ms === readAt) device.ms += tickMs / 50;
        readAt = device.ms;
        return Math.floor(device.ms / tickMs) * tickMs;
      },
      visibilityChanges: () => device.changes,
    },
    /** A contender whose calls take `costMs()`. */
    contender: (algorithm, costMs, subject = {}, row = {}) => ({
      algorithm,
      backend: 'js',
      operation: 'encrypt',
      bytes: 64,
      prepare: async () => ({ call: () => device.work(costMs()), verify() {}, ...subject }),
      ...row,
    }),
    run(stages, settings = {}, options = {}) {
      current = device;
      const suite = {
        seconds: 5,
        stages: async () => stages.map((stage, i) => ({ ...stage, title: `${i}` })),
      };
      return relay((ledger) => {
        device.leg = ledger?.leg ?? 0;
        return runLeg(suite, { suite: 'test', ...settings }, { host: device.host, ...options, ledger });
      });
    },
  };
  return device;
}

let current;

// The chain of instructions is real work, which the simulated clock would not see.
vi.mock('../../src/bench/engine/calibration.ts', async (original) => ({
  ...(await original()),
  warmUpCycles() {},
  sampleCycles() {
    const before = current.ms;
    current.work(1);
    return { ms: current.ms - before, operations: 1e6 * current.ghz, stallMs: 0 };
  },
}));

// What a contender has left to the event loop is done there.
vi.mock('../../src/bench/engine/next-task.ts', () => ({
  async nextTask() {
    current.ms += current.tasksMs;
    current.tasksMs = 0;
  },
}));

export const stageOf = (...cases) => ({ cases });
export const resultFor = (report, algorithm) =>
  report.results.find((result) => result.algorithm === algorithm);
