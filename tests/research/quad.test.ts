import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { QUAD_FIELDS, quadInfo } from '../../src/algorithms/quad/info.ts';
import { coveringPatterns } from '../../src/algorithms/quad/patterns.ts';
import { choosePlan, METHODS_OF } from '../../src/algorithms/quad/plan.ts';
import { referenceQuad } from '../../src/algorithms/quad/reference.ts';
import { quad as scalarQuad } from '../../src/algorithms/quad/scalar.ts';
import { quad } from '../../src/algorithms/quad/simd.ts';
import { cipherById } from '../../src/by-id.ts';
import { expectError, memoriesMadeBy } from '../support/backends.ts';
import { paramsFor, pattern, seededBytes, sha256 } from '../support/bytes.ts';

const MiB = 2 ** 20;
const PAGE_BYTES = 65536;

const range = (from, to, step) => Array.from({ length: (to - from) / step + 1 }, (_, i) => from + i * step);
const sizesOf = (field, most) =>
  range(field === 2 ? 32 : 16, most, 8 / Math.log2(field)).map((n) => ({ field, n }));

function digestOf(cipher, length = 300) {
  try {
    return sha256(cipher.encrypt(paramsFor(cipher.info), pattern(length)));
  } finally {
    cipher.release();
  }
}

async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  // A WeakRef holds its target until the end of the task that read it.
  await setTimeout();
  runInNewContext('gc')();
}

describe('the methods', () => {
  const agree = (size, length) => {
    const expected = digestOf(referenceQuad(size), length);
    for (const method of METHODS_OF[size.field]) {
      for (const build of [quad, scalarQuad]) {
        expect([method, digestOf(build({ ...size, method }), length)]).toEqual([method, expected]);
      }
    }
  };

  test.each([
    { field: 2, n: 72 },
    { field: 2, n: 160 },
    { field: 2, n: 200 },
    { field: 4, n: 16 },
    { field: 4, n: 72 },
    { field: 16, n: 18 },
    { field: 16, n: 72 },
    { field: 256, n: 17 },
    { field: 256, n: 72 },
  ])('agree with the TypeScript version over GF($field) at n = $n', (size) => agree(size, 300));

  test('agree on any small size and seed', () => {
    const sizes = QUAD_FIELDS.flatMap((field) => sizesOf(field, field === 2 ? 96 : 40));
    const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 });
    fc.assert(
      fc.property(fc.constantFrom(...sizes), seeds, (size, seed) => agree({ ...size, seed }, 100)),
      { numRuns: 12 },
    );
  });

  test('agree across windows, where a step does not divide the window', () =>
    agree({ field: 16, n: 22 }, 40_000));

  test.each(QUAD_FIELDS)('leave no trace of a key in memory over GF(%i)', (field) => {
    for (const method of METHODS_OF[field]) {
      for (const build of [quad, scalarQuad]) {
        const cipher = build({ field, n: 40, method });
        cipher.release();
        const [{ buffer }] = memoriesMadeBy(() => cipher.encrypt(paramsFor(cipher.info), pattern(100)));
        const before = Buffer.from(buffer.slice(0));
        cipher.encrypt(paramsFor(cipher.info, 'other'), pattern(1000));
        expect([method, before.equals(new Uint8Array(buffer))]).toEqual([method, true]);
        cipher.release();
      }
    }
  });
});

test('the patterns of every n have every distance', () => {
  for (const { n } of sizesOf(2, 512)) {
    for (const length of [6, 9]) {
      const patterns = coveringPatterns(n, length);
      const gaps = patterns.flatMap((offsets) => offsets.flatMap((a) => offsets.map((b) => (a - b + n) % n)));
      expect(new Set(gaps).size).toBe(n);
      expect(Math.max(...patterns.map((offsets) => offsets.length))).toBeLessThanOrEqual(length);
      // The kernel has room for this many words.
      expect(patterns.flat().length + patterns.length).toBeLessThan(512);
    }
  }
});

describe('the largest parameters fit the stack, which traps on overflow', () => {
  // The digests are those of the TypeScript version, which takes seconds at these sizes.
  test.each([
    [
      2,
      504,
      ['classical', 'l2', 'cyclic'],
      'bb2e3769700a1b8e161d60258dde8d1e3303352da2cc194cec9e6e05ab2c9ca8',
    ],
    [4, 512, ['classical'], 'c2c0e371b5ad926db22985da149b16be8bfd6ef21ec0db1713d60d5d38a275ad'],
    [256, 512, ['classical'], '4092cba91bf2bdc3797aec501bcc2f8365329379730c1b04e0d7966bfb0eb374'],
  ])('GF(%i), n = %i', (field, n, methods, digest) => {
    for (const method of methods)
      expect(digestOf(quad({ field, n, method, memoryBudget: 200 * MiB }))).toBe(digest);
  });
});

describe('memory', () => {
  test('every allowed size takes the default budget, or is refused with what it needs', () => {
    for (const size of QUAD_FIELDS.flatMap((field) => sizesOf(field, 512))) {
      const { method, tableBytes } = choosePlan(size);
      if (tableBytes <= 32 * MiB) continue;
      expect(method).toBe('classical');
      expectError(() => quad(size), 'memory', new RegExp(`needs ${tableBytes} bytes.*raise memoryBudget`));
    }
    expectError(() => quad({ field: 256, n: 512 }), 'memory', /quad-256-512 needs 135\d{6} bytes/);
    expectError(() => referenceQuad({ field: 256, n: 512 }), 'memory', /needs 135\d{6} bytes/);
  });

  test('a smaller budget gives smaller tables, and then none', () => {
    const chosen = [32, 5, 1].map((budget) => quad({ field: 2, n: 160, memoryBudget: budget * MiB }));
    expect(chosen.map(({ method }) => method)).toEqual(['cyclic', 'cyclic', 'classical']);
    expect(chosen[1].tableBytes).toBeLessThan(5 * MiB);
    expect(new Set(chosen.map((cipher) => digestOf(cipher))).size).toBe(1);
    expectError(
      () => quad({ field: 2, n: 160, method: 'l4', memoryBudget: MiB }),
      'memory',
      /budget is 1048576/,
    );
    expectError(
      () => quad({ field: 256, n: 512, method: 'multiples', memoryBudget: 2 ** 40 }),
      'memory',
      /another method/,
    );
  });

  test('streams share one instance of about tableBytes, and release() lets it be collected', async () => {
    const cipher = quad({ field: 2, n: 160 });
    const params = paramsFor(cipher.info);
    cipher.release();
    let stream;
    const held = memoriesMadeBy(() => {
      stream = cipher.encryptor(params);
      quad({ field: 2, n: 160 }).encrypt(params, pattern(10));
    }).map((memory) => new WeakRef(memory));
    expect(held).toHaveLength(1);
    const spareBytes = held[0].deref().buffer.byteLength - cipher.tableBytes;
    expect(spareBytes).toBeGreaterThan(0);
    expect(spareBytes).toBeLessThan(3 * PAGE_BYTES);

    await collectGarbage();
    expect(held[0].deref()).toBeDefined();
    cipher.release();
    await collectGarbage();
    expect(held[0].deref()).toBeUndefined();
    expect(stream.update(pattern(50))).toEqual(cipher.encrypt(params, pattern(50)));
  });

  test('a refused allocation is a memory error, before any output, and can be tried again', () => {
    const cipher = quad({ field: 2, n: 128, method: 'l4' });
    const params = paramsFor(cipher.info);
    const out = new Uint8Array(10);
    const { Instance } = WebAssembly;
    onTestFinished(() => void vi.restoreAllMocks());
    // A module's memory ends at 1 GiB, so the kernel's own request fails if it is for more.
    vi.spyOn(WebAssembly, 'Instance').mockImplementation(function starved(module, imports) {
      const { exports } = new Instance(module, imports);
      return {
        exports: {
          ...exports,
          build: (t, n, method, stride) => exports.build(t, n, method, stride, 2 ** 30),
        },
      };
    });
    expectError(
      () => cipher.encrypt(params, pattern(10), out),
      'memory',
      /needs \d+ bytes of memory, which this device refused/,
    );
    expect(out).toEqual(new Uint8Array(10));
    vi.restoreAllMocks();
    expect(digestOf(cipher)).toBe(digestOf(quad({ field: 2, n: 128 })));
  });
});

describe('parameters', () => {
  test('the same ones give the same object, also by id', async () => {
    const seed = seededBytes('seed', 32);
    expect(await cipherById('quad-2-160')).toBe(quad({ field: 2, n: 160, memoryBudget: 64 * MiB }));
    expect(await cipherById('quad')).toBe(quad({ field: 2, n: 256 }));
    expect(await cipherById('quad-4-72')).toBe(quad({ field: 4, n: 72 }));
    expect(quad({ field: 2, n: 64, seed })).toBe(quad({ field: 2, n: 64, seed: seed.slice() }));
  });

  test('a seed changes the system, and is copied', () => {
    const seed = seededBytes('copied', 32);
    const expected = digestOf(referenceQuad({ field: 2, n: 64, seed }));
    const cipher = quad({ field: 2, n: 64, seed });
    seed.fill(0);
    expect(digestOf(cipher)).toBe(expected);
    expect(digestOf(quad({ field: 2, n: 64 }))).not.toBe(expected);
  });

  test('the label follows the size', () => {
    const labels = [
      [2, 152],
      [2, 160],
      [4, 124],
      [4, 128],
      [256, 127],
      [256, 128],
    ].map(([field, n]) => quadInfo({ field, n }).security);
    expect(labels).toEqual(['broken', 'unreviewed', 'broken', 'unreviewed', 'broken', 'unreviewed']);
  });

  test.each([
    [undefined, 'bad-type', /expected \{ field, n, .* \}, got undefined/],
    [{ field: 3, n: 160 }, 'bad-value', /field must be 2, 4, 16 or 256, got 3/],
    [{ field: '2', n: 160 }, 'bad-type', /field must be .*got string/],
    [{ field: 2, n: 24 }, 'bad-value', /from 32 to 512, got 24/],
    [{ field: 256, n: 15 }, 'bad-value', /from 16 to 512, got 15/],
    [{ field: 4, n: 516 }, 'bad-value', /got 516/],
    [{ field: 16, n: 41 }, 'bad-value', /multiple of 2 over GF\(16\), got 41/],
    [{ field: 16, n: 40, method: 'l4' }, 'bad-value', /one of classical, multiples, pairs, got l4/],
    [{ field: 2, n: 160, seed: new Uint8Array(16) }, 'bad-length', /seed must be 32 bytes, got 16/],
    [{ field: 2, n: 160, memoryBudget: Number.NaN }, 'bad-value', /memoryBudget must be an integer/],
  ])('%j is refused', (options, code, message) => expectError(() => quad(options), code, message));

  test('an id with parameters that are not allowed says why', async () => {
    await expect(cipherById('quad-2-100')).rejects.toThrow(/multiple of 8/);
    await expect(cipherById('quad-256-512')).rejects.toMatchObject({ code: 'memory' });
  });
});
