import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { open, seal } from 'cipherbench';
import { cipherById } from 'cipherbench/catalog';
import { isSame, MIB, openssl, paramsFor } from './support.js';

const large = randomBytes(64 * MIB);
const small = randomBytes(100);

for (const id of ['chacha20', 'aes-256-ctr']) {
  const cipher = await cipherById(id);
  const params = paramsFor(cipher);
  const messages = [large, small, large];
  const results = messages.map((message) => cipher.encrypt(params, message));
  for (const [i, message] of messages.entries()) assert(isSame(results[i], openssl(id, params, message)), id);
}

const key = randomBytes(32);
const [box, smallBox] = [seal(key, large), seal(key, small)];
assert(isSame(open(key, box), large));
assert(isSame(open(key, smallBox), small));
assert(isSame(xchacha20poly1305(key, box.subarray(0, 24)).decrypt(box.subarray(24)), large));
