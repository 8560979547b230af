import assert from 'node:assert/strict';
import { generateKey, open, seal } from 'cipherbench';
import { chacha20 } from 'cipherbench/chacha20';
import { qeep } from 'cipherbench/research/qeep';
import { sealer } from 'cipherbench/research/seal';
import { MIB, paramsFor } from './support.js';

const key = generateKey();
const message = new Uint8Array(2 * MIB);
const box = seal(key, message);
const research = sealer(chacha20);
const researchBox = research.seal(key, message);

// From here on, the device has no room for another such array.
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(Original, args) {
    if ((args[0]?.length ?? args[0]) > MIB) throw new RangeError('Array buffer allocation failed');
    return new Original(...args);
  },
});

for (const call of [
  () => seal(key, message),
  () => open(key, box),
  () => research.seal(key, message),
  () => research.open(key, researchBox),
  () => chacha20.encrypt(paramsFor(chacha20), message),
  () => chacha20.encryptor(paramsFor(chacha20)).update(message),
  () => chacha20.encrypt(paramsFor(chacha20), box.subarray(0, -1), box.subarray(1)),
  () => qeep.encrypt(paramsFor(qeep), message),
])
  assert.throws(call, { name: 'CipherbenchError', code: 'memory', message: /array of \d+ bytes/ });
assert.deepEqual(open(key, seal(key, key)), key);
