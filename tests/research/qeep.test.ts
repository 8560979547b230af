import { describe, expect, test, vi } from 'vitest';
import { cipherEntry } from '../../src/catalog/entries.ts';
import { finishWith, PadCache } from '../../src/research/qeep/pads.ts';
import { backendsOf, expectError, memoriesMadeBy } from '../support/backends.ts';
import { concat, paramsFor, seededBytes, sha256 } from '../support/bytes.ts';

describe.each(['qeep', 'qeep-light'])('%s', (id) => {
  const entry = cipherEntry(id);
  const message = seededBytes('message', 40_001);

  describe.each(backendsOf(entry))('$backend', ({ backend, load }) => {
    test('mixes short and long updates, in place, in both directions', async () => {
      const cipher = await load();
      const params = paramsFor(entry.info);
      const expected = (await entry.load('simd')).encrypt(params, message);
      const lengths = [...Array(200).fill(17), 5000, 1, 255, 256, 1023, 1024, 1025, 16_385, message.length];
      const piecewise = (stream, data) => {
        let at = 0;
        const pieces = lengths.map((length) => {
          const piece = data.slice(at, at + length);
          at += piece.length;
          return stream.update(piece, piece);
        });
        return sha256(concat(pieces));
      };
      expect(piecewise(cipher.encryptor(params), message)).toBe(sha256(expected));
      expect(piecewise(cipher.decryptor(params), expected)).toBe(sha256(message));
    });

    test('follows a key array whose bytes change, and outlives the disposal of its other streams', async () => {
      const cipher = await load();
      const { key, nonce } = paramsFor(entry.info);
      const data = message.subarray(0, 300);
      for (let round = 0; round < 2; round++) {
        key[31]++;
        const expected = cipher.encrypt({ key: key.slice(), nonce }, data);
        const streams = [0, 1, 2, 3].map(() => cipher.encryptor({ key, nonce }));
        for (const stream of streams) {
          expect(stream.update(data)).toEqual(expected);
          stream.dispose();
        }
      }
    });

    test('takes keys of 16 to 4,096 bytes', async () => {
      const cipher = await load();
      const encrypt = (using, length) =>
        using.encrypt(
          { key: seededBytes('key', length), nonce: new Uint8Array(16) },
          message.subarray(0, 64),
        );
      expect(encrypt(cipher, 4096)).toEqual(encrypt(await entry.reference(), 4096));
      for (const length of [15, 4097])
        expectError(() => encrypt(cipher, length), 'bad-length', /16 to 4096 bytes/);
    });

    if (backend === 'js') return;
    test('leaves nothing in wasm memory after the longest lookahead', async () => {
      const cipher = await load();
      cipher.release();
      const [{ buffer }] = memoriesMadeBy(() => cipher.encrypt(paramsFor(entry.info), message));
      const clean = sha256(new Uint8Array(buffer));
      const stream = cipher.decryptor(paramsFor(entry.info, 'other'));
      for (let i = 0; i < 40; i++) stream.update(message.subarray(0, 100));
      expect(sha256(new Uint8Array(buffer))).toBe(clean);
    });
  });
});

test("a pad is wiped after a key's first use, and kept from its second until the key changes", () => {
  const expand = vi.fn((key) => key.slice());
  const cache = new PadCache(expand);
  const key = Uint8Array.of(1, 2);
  const use = () => {
    const pad = cache.padFor(key);
    finishWith(pad);
    return [...pad.bytes, expand.mock.calls.length];
  };
  expect([use(), use(), use()]).toEqual([
    [0, 0, 1],
    [1, 2, 2],
    [1, 2, 2],
  ]);
  key[1] = 3;
  expect([use(), use()]).toEqual([
    [0, 0, 3],
    [1, 3, 4],
  ]);
  cache.forget();
  expect(use()).toEqual([0, 0, 5]);
});
