// What a row pays for the arrays that it leaves to Chromium's collector.
import { expect, onTestFinished, test, vi } from 'vitest';
import { resultFor, simulatedDevice, stageOf } from './simulation.ts';

const BYTES = 16_384;
const [CALL_MS, FREEING_MS] = [0.2, 0.05];

async function callTimesIn(userAgent) {
  const device = simulatedDevice(0.01);
  vi.spyOn(ArrayBuffer.prototype, 'resize').mockImplementation(function () {
    device.work((FREEING_MS * this.byteLength) / BYTES);
  });
  vi.stubGlobal('navigator', { userAgent });
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });
  const kept = new Uint8Array(BYTES);
  const outputs = {
    array: () => new Uint8Array(BYTES + 40),
    promisedBuffer: async () => new ArrayBuffer(BYTES),
    twice: () => new Uint8Array(2 * BYTES),
    reused: () => kept.subarray(1),
    small: () => new Uint8Array(64),
    nothing() {},
  };
  const cases = Object.entries(outputs).map(([name, output]) =>
    device.contender(name, undefined, {
      call() {
        device.work(CALL_MS);
        return output();
      },
    }),
  );
  const report = await device.run([stageOf(...cases)], { seconds: 3 });
  const rounded = (ns) => Number((ns / 1e6).toFixed(2));
  return {
    figures: Object.keys(outputs).map((name) => rounded(resultFor(report, name).nsPerOp.median)),
    samples: new Set(report.results.flatMap(({ samples }) => samples.map(rounded))),
  };
}

test('in Chromium, each new result is charged for being freed, and the samples stay raw', async () => {
  expect(await callTimesIn('Chrome/140 Safari/537 Edg/140')).toEqual({
    figures: [0.25, 0.25, 0.3, 0.2, 0.2, 0.2],
    samples: expect.toSatisfy((times) => Math.max(...times) < 0.22),
  });
});

test('other engines free within the samples, so nothing is added', async () => {
  expect((await callTimesIn('Firefox/140')).figures).toEqual(Array(6).fill(CALL_MS));
});
