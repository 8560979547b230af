import assert from 'node:assert/strict';
import { generateKey, open, seal } from 'cipherbench';
import { cipherById } from 'cipherbench/catalog';
import { liveBytes, MIB, paramsFor } from './support.js';

const LENGTH = 256 * MIB;

/** Buffers and wasm memory count until they are collected, so this sees a copy that the call has dropped. */
function assertSmall(name, call, resultBytes = 0) {
  liveBytes();
  const before = process.memoryUsage().external;
  const result = call();
  const extra = process.memoryUsage().external - before - resultBytes;
  assert(result.length >= LENGTH && Math.abs(extra) < MIB, `${name} took ${extra} more bytes`);
}

const key = generateKey();
const box = new Uint8Array(LENGTH + 40);
const message = box.subarray(0, LENGTH);
assertSmall('seal', () => seal(key, message), LENGTH);
assertSmall('seal in place', () => seal(key, message, { out: box }));
assertSmall('open', () => open(key, box), LENGTH);

const shared = new Uint8Array(new SharedArrayBuffer(box.length));
shared.set(box);
assertSmall('open in place', () => open(key, box, { out: box.subarray(40) }));
assertSmall('open from shared memory', () => open(key, shared), LENGTH);
assertSmall('seal from shared memory', () => seal(key, shared.subarray(40)), LENGTH);

for (const id of ['chacha20', 'aes-256-ctr', 'mad2']) {
  const cipher = await cipherById(id);
  assertSmall(id, () => cipher.encrypt(paramsFor(cipher), message), LENGTH);
  assertSmall(`${id} in place`, () => cipher.encrypt(paramsFor(cipher), message, message));
}
