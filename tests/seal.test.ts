import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { describe, expect, test } from 'vitest';
import * as simd from '../src/ciphers/index.ts';
import * as scalar from '../src/generated/scalar/ciphers/index.ts';
import { seededBytes, sha256 } from './support/bytes.ts';

const key = seededBytes('key', 32);

describe.each([
  ['simd', simd],
  ['scalar', scalar],
])('%s', (_, { seal, open }) => {
  test.each([0, 1, 17, 64, 255, 256, 1000, 16384, 16385, 100_003])(
    'agrees with noble on %i bytes',
    (length) => {
      const message = seededBytes('message', length);
      const associatedData = seededBytes('data', length % 777);
      const box = seal(key, message, { associatedData });
      const noble = xchacha20poly1305(key, box.subarray(0, 24), associatedData);
      expect(sha256(box.subarray(24))).toBe(sha256(noble.encrypt(message)));
      expect(sha256(open(key, box, { associatedData }))).toBe(sha256(message));
    },
  );
});
