import assert from 'node:assert/strict';
import { cipherById } from 'cipherbench/catalog';
import { liveBytes, MIB, paramsFor } from './support.js';

const data = new Uint8Array(100);

for (const id of ['chacha20', 'aes-256-ctr', 'mad2']) {
  const cipher = await cipherById(id);
  const params = paramsFor(cipher);
  for (const disposes of [true, false]) {
    const before = liveBytes();
    for (let i = 0; i < 100_000; i++) {
      const stream = cipher.encryptor(params);
      stream.update(data, data);
      if (disposes) stream.dispose();
    }
    const growth = liveBytes() - before;
    assert(growth < MIB, `${id} kept ${growth} bytes of ${disposes ? 'disposed' : 'dropped'} streams`);
  }
}
