import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NotRun } from '../../src/bench/engine/suite.ts';
import { downloaded } from '../../src/bench/field/download.ts';
import { answerTo, isTooSlow, JOBS, lacksTime } from '../../src/bench/report/index.ts';
import { resultFor, simulatedDevice, stageOf } from './simulation.ts';

describe.each([
  [0.1, 5],
  [1, 5],
  [16.7, 60],
  [100, 300],
])('under a clock of %s ms', (tickMs, seconds) => {
  test('finds the cost of short and long calls', async () => {
    const device = simulatedDevice(tickMs);
    const costs = [tickMs / 100, tickMs * 0.9, tickMs * 3.3];
    const report = await device.run([stageOf(...costs.map((ms, i) => device.contender(`c${i}`, () => ms)))], {
      seconds,
    });
    expect(report.environment.tickMs).toBeCloseTo(tickMs);
    for (const [i, ms] of costs.entries()) {
      const { nsPerOp, samples } = resultFor(report, `c${i}`);
      expect(Math.abs(nsPerOp.median / (ms * 1e6) - 1)).toBeLessThan(0.03);
      expect(samples.length).toBeGreaterThanOrEqual(3);
    }
    expect(device.ms).toBeLessThan(seconds * 1050);
  });
});

describe('short of time', () => {
  const timedIn = ({ results }, bytes) =>
    results.filter((row) => row.bytes === bytes && row.status === 'ok').length;

  test.each([0.5, 2, 5])('a race is measured whole or dropped whole, in %s s', async (seconds) => {
    const device = simulatedDevice(1);
    const sizes = [1, 2, 3, 4, 5, 6, 7, 8];
    const cases = sizes.flatMap((bytes) =>
      Array.from({ length: 8 }, (_, i) => device.contender(`c${i}`, () => 0.1 * bytes, {}, { bytes })),
    );
    const report = await device.run(
      [{ ...stageOf(...cases.slice(0, 2)), preview: true }, stageOf(...cases)],
      { seconds: 2 * seconds },
    );
    const counts = sizes.map((bytes) => timedIn(report, bytes));
    expect(new Set([...counts, 0, 8])).toEqual(new Set([0, 8]));
    expect(counts[0]).toBe(8);
    expect(report.results).toHaveLength(64);
    expect(report.results.every((row) => row.samples.length >= 6 || lacksTime(row))).toBe(true);
    expect(device.ms).toBeLessThan(seconds * 2200);
  });

  test('only a row that could not have won gives way, wherever it is listed', async () => {
    const device = simulatedDevice();
    const costs = { crawls: 900, slow: 8, fast: 1 };
    const cases = Object.entries(costs).map(([name, ms]) => device.contender(name, () => ms));
    const report = await device.run([stageOf(...cases)], { seconds: 3 });
    expect(report.results.filter(isTooSlow).map(({ algorithm }) => algorithm)).toEqual(['crawls']);
    expect(timedIn(report, 64)).toBe(2);
  });

  test('a very coarse clock says so', async () => {
    const device = simulatedDevice(100);
    const { warnings } = await device.run([stageOf(device.contender('c', () => 1))], { seconds: 25 });
    expect(warnings.join()).toMatch(/steps of 100 ms/);
  });
});

test('a call of over a second is skipped, unless only the first is, or the long form is asked for', async () => {
  const device = simulatedDevice(1);
  let calls = 0;
  const stages = [
    stageOf(
      device.contender('slow', () => 1500),
      device.contender('faults', () => (calls++ === 0 ? 1200 : 330)),
    ),
  ];
  const report = await device.run(stages, { seconds: 60 });
  expect(resultFor(report, 'slow')).toMatchObject({
    status: 'skipped',
    reason: expect.stringMatching(/about 1.5 s/),
  });
  expect(resultFor(report, 'faults').nsPerOp.median / 330e6).toBeCloseTo(1, 2);
  expect(resultFor(await device.run(stages, { seconds: 60, long: true }), 'slow').status).toBe('ok');
});

describe('a download', () => {
  const downloading = (device, name, download) => device.contender(name, () => 0.05, {}, { download });

  test('is not charged to the budget', async () => {
    const device = simulatedDevice();
    let isCached = false;
    const slow = downloading(device, 'slow', async () => {
      if (!isCached) device.ms += 60_000;
      isCached = true;
    });
    const report = await device.run([stageOf(slow)], { seconds: 1 });
    expect(resultFor(report, 'slow').samples.length).toBeGreaterThan(100);
    expect(report.seconds).toBeLessThan(1.1);
  });

  test('that fails costs only its own rows', async () => {
    const device = simulatedDevice();
    const failing = downloading(device, 'lost', () =>
      downloaded('it', Promise.reject(new TypeError('Offline'))),
    );
    const report = await device.run([stageOf(failing, downloading(device, 'fine'))]);
    expect(resultFor(report, 'lost')).toMatchObject({
      status: 'failed',
      reason: 'The download of it failed: Offline',
    });
    expect(resultFor(report, 'fine').status).toBe('ok');
  });

  test('that stalls is given up', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const outcome = expect(downloaded('it', new Promise(() => {}))).rejects.toThrow(/download of it stalled/);
    await vi.advanceTimersByTimeAsync(20_000);
    await outcome;
  });

  test('that is late holds back the answer, but not the first figures', async () => {
    const device = simulatedDevice();
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    const cases = [
      downloading(device, 'aes-256-gcm'),
      downloading(device, 'xchacha20-poly1305', () => arrival),
    ];
    const seen = [];
    const onReport = (partial) => arrive(seen.push(partial));
    const report = await device.run(
      [{ ...stageOf(...cases), preview: true }, stageOf(...cases)],
      {},
      { onReport },
    );
    expect(resultFor(seen[0], 'aes-256-gcm').status).toBe('ok');
    expect(answerTo(JOBS.messages, seen[0])).toEqual({
      choices: [],
      undecided: [expect.stringMatching(/No winner.*XChaCha20/)],
    });
    expect(answerTo(JOBS.messages, report).choices[0].ties).toHaveLength(1);
  });
});

test('where only three memories are fast, no row is timed beside more', async () => {
  const device = simulatedDevice();
  device.host.describe = () => ({ runtime: 'WebKit 18', platform: 'iPhone', cores: 6 });
  const held = new Set();
  const cases = Array.from({ length: 9 }, (_, i) => {
    const row = device.contender(`c${i}`, () => (held.size > 2 ? 0.07 : 0.05), {
      dispose: () => held.delete(i),
    });
    return { ...row, memories: [`${i}`], prepare: () => held.add(i) && row.prepare() };
  });
  const lasting = device.contender('lasting', () => 0.05, {}, { lastingMemory: 'libsodium' });
  const { results } = await device.run([stageOf(...cases, lasting)]);
  expect(results.map(({ nsPerOp }) => Math.round(nsPerOp.median / 1e4))).toEqual(Array(10).fill(5));
});

test('a contender that goes wrong after warm-up never shows a figure', async () => {
  const device = simulatedDevice();
  let checks = 0;
  const verify = () => {
    if (++checks > 1) throw new Error('miscompiled');
  };
  const seen = [];
  const stage = stageOf(
    device.contender('good', () => 0.01),
    device.contender('bad', () => 0.01, { verify }),
  );
  const report = await device.run(
    [stage],
    {},
    { onReport: (partial) => seen.push(resultFor(partial, 'bad')) },
  );
  expect(resultFor(report, 'bad')).toMatchObject({ status: 'failed', reason: 'miscompiled', samples: [] });
  expect(seen.filter((result) => result?.nsPerOp)).toEqual([]);
  expect(resultFor(report, 'good').status).toBe('ok');
});

test('one that goes wrong in a later worker loses the figure that it had', async () => {
  const device = simulatedDevice();
  const verify = () => {
    if (device.leg === 3) throw new Error('miscompiled');
  };
  const report = await device.run([
    stageOf(
      device.contender('bad', () => 0.05, { verify }),
      device.contender('good', () => 0.05),
    ),
  ]);
  expect(resultFor(report, 'bad')).toMatchObject({ status: 'failed', samples: [] });
  expect(resultFor(report, 'good').status).toBe('ok');
});

test('an unsupported contender does not end the run, and all that was prepared is disposed of', async () => {
  const device = simulatedDevice();
  const dispose = vi.fn();
  const throwing = (algorithm, error) => ({
    ...device.contender(algorithm, () => 1),
    prepare: () => Promise.reject(error),
  });
  const report = await device.run([
    stageOf(
      throwing('absent', new NotRun('unsupported', 'no adapter')),
      throwing('unknown', new DOMException('Unrecognized name', 'NotSupportedError')),
      device.contender('fine', () => 0.01, { dispose }),
    ),
  ]);
  expect(report.results.map(({ status }) => status)).toEqual(['unsupported', 'unsupported', 'ok']);
  expect(dispose).toHaveBeenCalled();
});

test('a device that slows down is flagged, and its ratios hold', async () => {
  const device = simulatedDevice(0.1, (ms) => 1 + ms / 2000);
  const report = await device.run([
    stageOf(...['first', 'last'].map((name) => device.contender(name, () => 0.01))),
  ]);
  expect(report.results.map(({ flags }) => flags)).toEqual([['drift'], ['drift']]);
  expect(report.warnings.join()).toMatch(/drifted in 2 of 2/);
  expect(report.control.floor).toBeLessThan(0.02);
  const [first, last] = report.results.map(({ nsPerOp }) => nsPerOp.median);
  expect(first / last).toBeCloseTo(1, 1);
});

test('samples taken while the tab is hidden are dropped', async () => {
  const device = simulatedDevice();
  const cost = () => {
    if (device.changes === 0 && device.ms > 800) {
      device.changes = 1;
      setTimeout(() => device.changes++, 10);
    }
    return device.changes === 1 ? 1 : 0.01;
  };
  const report = await device.run([stageOf(device.contender('c', cost))]);
  expect(Math.max(...report.results[0].samples)).toBeLessThan(10_500);
  expect(report.warnings.join()).toMatch(/hidden/);
});

test('stopping keeps what was measured', async () => {
  const device = simulatedDevice();
  const stop = new AbortController();
  const stages = ['early', 'late'].map((name) => stageOf(device.contender(name, () => 0.01)));
  const report = await device.run(stages, {}, { signal: stop.signal, onReport: () => stop.abort() });
  expect(report.complete).toBe(false);
  expect(report.results.map(({ algorithm, status }) => [algorithm, status])).toEqual([['early', 'ok']]);
});

test('an implausibly slow calibration gives a warning and no cycle estimate', async () => {
  const device = simulatedDevice();
  device.ghz = 0.1;
  const report = await device.run([stageOf(device.contender('c', () => 0.01))]);
  expect(report.warnings.join()).toMatch(/JIT/);
  expect(report.environment.estimatedGHz).toBeUndefined();
});
