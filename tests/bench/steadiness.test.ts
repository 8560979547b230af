// The engine's statistics, on devices whose speed keeps changing.
import { describe, expect, test } from 'vitest';
import { coverage, gateShares, movement, pairsIn, separation } from '../../scripts/steadiness/figures.ts';
import { valueIn } from '../../src/bench/report/format.ts';
import { resultFor, seededRandom, simulatedDevice, stageOf } from './simulation.ts';

/** Goes from one slowness to another at random, after up to `longestMs`. */
function switching(values, longestMs, random) {
  let [until, value] = [0, 1];
  return (ms) => {
    while (ms >= until)
      [until, value] = [until + longestMs * random(), values[Math.floor(random() * values.length)]];
    return value;
  };
}

const DEVICES = {
  'heats up': [0.1, () => (ms) => 1 + ms / 3000],
  'has bursts of other work': [0.1, (random) => switching([1, 1, 1.5, 3], 300, random)],
  'is interrupted': [0.1, (random) => () => (random() < 0.005 ? 80 : 1)],
  'has two speeds of core': [0.1, (random) => switching([1, 2.5], 1500, random)],
  'has a 1 ms tick, and bursts': [1, (random) => switching([1, 1, 2], 400, random)],
};
const COSTS = [0.04, 0.046, 0.06, 0.1, 0.3, 0.9];

describe.each(Object.entries(DEVICES))('on a device that %s', (_, [tickMs, slownessOf]) => {
  test('ratios are right, repeat, and have honest intervals', async () => {
    const reports = [];
    for (let seed = 1; seed <= 12; seed++) {
      const random = seededRandom(7919 * seed);
      const device = simulatedDevice(tickMs, slownessOf(random), seed);
      // Each worker compiles a row a little differently.
      const luck = COSTS.map(() => Array.from({ length: 8 }, () => 0.98 + 0.04 * random()));
      const cases = COSTS.map((ms, i) =>
        device.contender(`c${i}`, () => ms * luck[i][device.leg], {}, { backend: `b${i}` }),
      );
      reports.push(await device.run([stageOf(...cases)], { seconds: 4 }));
    }
    const pairs = [...pairsIn(reports).values()];
    const errors = pairs.flatMap(({ rows, ratios }) => {
      const [a, b] = rows.map(({ algorithm }) => COSTS[algorithm[1]]);
      return ratios.map(({ median }) => Math.abs((median * a) / b - 1));
    });
    expect(errors).toHaveLength(12 * 15);
    expect(Math.max(...errors)).toBeLessThan(0.05);
    expect(movement(pairs)).toBeLessThan(tickMs < 1 ? 0.03 : 0.04);
    expect(coverage(pairs)).toBeGreaterThan(0.9);
    expect(separation(pairs)).toBeGreaterThan(0.9);
    const { alarms, passes, caught } = gateShares(reports);
    expect([alarms <= 0.03, passes >= 0.75, caught >= 0.9]).toEqual([true, true, true]);
  });
});

test.each([
  [20, 1000, 'ms'],
  [5, 200, 'ms'],
  [35, 2300, 'ms'],
  [10, 700, 'tasksMs'],
])(
  'a pause of %s ms in every %s calls, in its %s, is charged to the row that causes it',
  async (pauseMs, period, where) => {
    const device = simulatedDevice();
    let calls = 0;
    const cases = [
      device.contender('litters', () => {
        if (++calls % period === 0) device[where] += pauseMs;
        return 0.04;
      }),
      device.contender('clean', () => 0.04),
      device.contender('other', () => 0.1),
    ];
    const report = await device.run([stageOf(...cases)], { seconds: 8 });
    const msOf = (name) => resultFor(report, name).nsPerOp.median / 1e6;
    expect(Math.abs(msOf('litters') / (0.04 + pauseMs / period) - 1)).toBeLessThan(0.1);
    expect(Math.abs(msOf('clean') / 0.04 - 1)).toBeLessThan(0.02);
  },
);

test.each([0.1, 1])(
  'a row that each worker compiles late is timed at its full speed, with a tick of %s ms',
  async (tickMs) => {
    const device = simulatedDevice(tickMs);
    const callsByLeg = [];
    const late = device.contender('late', () => {
      callsByLeg[device.leg] = (callsByLeg[device.leg] ?? 0) + 1;
      return callsByLeg[device.leg] < 900 ? 0.2 : 0.1;
    });
    const others = Array.from({ length: 11 }, (_, i) =>
      device.contender(`c${i}`, () => 0.1, {}, { memories: i > 4 ? [`m${i}`] : [] }),
    );
    const report = await device.run([stageOf(late, ...others)], { seconds: 8 });
    const { median, high } = resultFor(report, 'late').nsPerOp;
    expect(median / resultFor(report, 'c0').nsPerOp.median).toBeCloseTo(1, 1);
    expect(high / median).toBeLessThan(1.06);
    expect(callsByLeg.length).toBeGreaterThanOrEqual(6);
  },
);

test('a lucky turn does not end the warm-up of a row that is only a little cold', async () => {
  const device = simulatedDevice();
  const callsByLeg = [];
  const late = device.contender('late', () => {
    callsByLeg[device.leg] = (callsByLeg[device.leg] ?? 0) + 1;
    const calls = callsByLeg[device.leg];
    const isLucky = calls > 100 && calls < 135;
    return calls < 1200 && !isLucky ? 0.107 : 0.1;
  });
  const others = Array.from({ length: 11 }, (_, i) =>
    device.contender(`c${i}`, () => 0.1, {}, { memories: [`m${i}`] }),
  );
  const report = await device.run([stageOf(late, ...others)], { seconds: 8 });
  const [lateNs, otherNs] = ['late', 'c0'].map((name) => resultFor(report, name).nsPerOp.median);
  expect(Math.abs(lateNs / otherNs - 1)).toBeLessThan(0.02);
});

test('a kernel’s wrapper is warmed up too', async () => {
  const device = simulatedDevice();
  const calls = new Map();
  const cases = Array.from({ length: 20 }, (_, i) => {
    const costMs = () => {
      const name = `${i} ${device.leg}`;
      calls.set(name, (calls.get(name) ?? 0) + 1);
      return calls.get(name) < 300 ? 0.065 : 0.05;
    };
    return device.contender(`c${i}`, costMs, {}, { memories: [`m${i}`] });
  });
  const { results } = await device.run([stageOf(...cases)], { seconds: 4 });
  expect(Math.max(...results.flatMap(({ samples }) => samples))).toBeLessThan(55_000);
});

test('a device that is slow in half of the heats gets the figures of the others', async () => {
  const device = simulatedDevice(0.1, () => (device.leg % 2 === 0 ? 1 : 2));
  const cases = ['a', 'b', 'c', 'd'].map((name) => device.contender(name, () => 0.04));
  const report = await device.run([stageOf(...cases)]);
  expect(resultFor(report, 'a').nsPerOp.median / 40_000).toBeCloseTo(1, 1);
  expect(report.wander).toBeGreaterThan(0.4);
});

test('groups that Safari’s memories keep apart are brought to one pace', async () => {
  let slowness = 1;
  const device = simulatedDevice(0.1, () => slowness);
  const random = seededRandom(5);
  // The pace changes whenever a group ends.
  const dispose = () => {
    slowness = 1 + random() / 5;
  };
  const cases = Array.from({ length: 9 }, (_, i) =>
    device.contender(`c${i}`, () => 0.04, { dispose }, { memories: [`m${i}`] }),
  );
  const host = { ...device.host, describe: () => ({ runtime: 'WebKit 18', platform: 'iPhone', cores: 4 }) };
  const { results } = await device.run([stageOf(...cases)], { seconds: 8 }, { host });
  const times = results.map(({ nsPerOp }) => nsPerOp.median);
  expect(Math.max(...times) / Math.min(...times)).toBeLessThan(1.05);
});

test('one long stall is charged to nobody, and stays in the samples', async () => {
  const device = simulatedDevice();
  let left = 15_000;
  const cases = [
    device.contender('unlucky', () => (--left === 0 ? 400 : 0.04)),
    device.contender('other', () => 0.04),
  ];
  const { nsPerOp, samples } = resultFor(await device.run([stageOf(...cases)]), 'unlucky');
  expect(nsPerOp.median / 40_000).toBeCloseTo(1, 1);
  expect(Math.max(...samples)).toBeGreaterThan(1e6);
});

test('cycles go by the clock rate beside a row, and carry its interval', async () => {
  const device = simulatedDevice(0.1, (ms) => 1 + ms / 1000);
  const report = await device.run([
    stageOf(
      device.contender('a', () => 0.064),
      device.contender('b', () => 0.1),
    ),
  ]);
  const result = resultFor(report, 'a');
  const { median, low, high } = valueIn('cycles/byte', result, { estimatedGHz: 1000 });
  expect(median / 3000).toBeCloseTo(1, 1);
  expect(high / low).toBeGreaterThan(result.nsPerOp.high / result.nsPerOp.low);
  expect(report.wander).toBeGreaterThan(0.2);
});
