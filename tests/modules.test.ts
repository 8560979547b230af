// What a module reserves, and whose fault it is when one does not load.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { quad } from '../src/algorithms/quad/simd.ts';
import { rsaprg } from '../src/algorithms/rsaprg/simd.ts';
import { errorResult } from '../src/bench/engine/outcome.ts';
import source from '../src/generated/wasm/simd/rc4.ts';
import { Kernel } from '../src/runtime/kernel.ts';
import { kernelModules } from '../wasm/modules.ts';
import { memoriesMadeBy } from './support/backends.ts';
import { fakeResult } from './support/reports.ts';

const BUILT = join(import.meta.dirname, '../wasm/built');
const [IMPORT_SECTION, MEMORY_SECTION] = [2, 5];

/** The pages that a module declares: at the start, and at most. */
function memoryOf(bytes) {
  let at = 8;
  const number = () => {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const skip = () => {
    const length = number();
    at += length;
  };
  let section = number();
  for (; section !== IMPORT_SECTION && section !== MEMORY_SECTION; section = number()) skip();
  const [, count] = [number(), number()];
  expect(count).toBe(1);
  // An import has two names and a kind.
  if (section === IMPORT_SECTION) for (const step of [skip, skip, number]) step();
  const [hasMaximum, initial] = [number(), number()];
  return { initial, maximum: hasMaximum ? number() : undefined };
}

// 32-bit V8 reserves a declared maximum in full, and without one only what is in use.
test.each(readdirSync(BUILT))('%s declares no memory that it does not use', (file) => {
  const [{ sources }] = kernelModules([file.split('.')[0]]);
  const usesHeap = sources.some((path) => readFileSync(path, 'utf8').includes('heap_reserve('));
  expect(memoryOf(readFileSync(join(BUILT, file)))).toEqual({
    initial: 1,
    maximum: usesHeap ? undefined : 1,
  });
});

// V8 would then check every typed array on the thread, which slows a user's code and our rivals'.
describe('no memory grows', () => {
  const grown = (cipher) => {
    cipher.release();
    const buffers = [];
    const params = { key: new Uint8Array(cipher.info.keyBytes).fill(3), nonce: new Uint8Array(10) };
    const memories = memoriesMadeBy(
      () => cipher.encrypt(cipher.info.nonceBytes ? params : { key: params.key }, new Uint8Array(100)),
      (memory) => buffers.push(memory.buffer),
    );
    cipher.release();
    return memories.map((memory, i) => memory.buffer !== buffers[i]);
  };

  test.each([
    { field: 2, n: 160 },
    { field: 2, n: 64, method: 'l4' },
    { field: 2, n: 32, method: 'classical' },
    { field: 16, n: 40 },
    { field: 256, n: 20 },
  ])('for QUAD %j', (options) => expect(grown(quad(options))).toEqual([false]));

  test.each([2048n, 3072n, 4096n, 6144n, 8192n, 16384n])('for RSAPRG at %s bits', (bits) => {
    expect(grown(rsaprg({ modulus: 2n ** bits - 1n, bitsPerIteration: 64 }))).toEqual([false]);
  });

  test('and one that the device refuses is a memory error that names the cipher', () => {
    const cipher = quad({ field: 2, n: 32 });
    const Memory = function refusing() {
      throw new RangeError('WebAssembly.Memory(): could not allocate memory');
    };
    vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Memory: { value: Memory } }));
    onTestFinished(() => void vi.unstubAllGlobals());
    return expect(cipher.preload()).rejects.toMatchObject({
      code: 'memory',
      message: expect.stringMatching(/^quad-2-32 needs \d+ bytes/),
    });
  });
});

describe('a module that does not load', () => {
  const bytes = Buffer.from(source.base64, 'base64');
  const failureOf = async (base64) => {
    const kernel = () => new Kernel({ build: 'simd', base64 }, (wasm) => wasm);
    const errors = [
      await kernel()
        .preload()
        .catch((error) => error),
      await (async () => kernel().get())().catch((error) => error),
    ];
    expect(errors[1].code).toBe(errors[0].code);
    return [errors[0].code, errorResult(fakeResult({}), errors[0]).status];
  };
  const stub = (names, error) => {
    const fail = new Proxy(Object, {
      apply() {
        throw error;
      },
      construct() {
        throw error;
      },
    });
    const members = Object.fromEntries(names.map((name) => [name, { value: fail }]));
    vi.stubGlobal('WebAssembly', Object.create(WebAssembly, members));
  };
  afterEach(() => vi.unstubAllGlobals());

  test.each([
    ['is cut short', bytes.subarray(0, 500).toString('base64')],
    ['is not base64', '*'],
    [
      'has an error that speaks of memory',
      Buffer.from('0061736d010000000503010905', 'hex').toString('base64'),
    ],
  ])('has failed if it %s', async (_, base64) => {
    expect(await failureOf(base64)).toEqual(['damaged', 'failed']);
  });

  test('is unsupported if the runtime compiles nothing', async () => {
    stub(
      ['Module', 'instantiate'],
      new WebAssembly.CompileError('Wasm code generation disallowed by embedder'),
    );
    expect(await failureOf(source.base64)).toEqual(['unsupported', 'unsupported']);
  });

  test('is skipped if the device has no memory for it', async () => {
    stub(['Instance', 'instantiate'], new RangeError('WebAssembly.Instance(): Out of memory'));
    expect(await failureOf(source.base64)).toEqual(['memory', 'skipped']);
  });
});
