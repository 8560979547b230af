import assert from 'node:assert/strict';
import { cipherById } from 'cipherbench/catalog';
import { isSame, openssl, paramsFor } from './support.js';

const data = new Uint8Array(1000);

for (const build of ['simd', 'scalar']) {
  const aes = await cipherById('aes-128-ctr', { build });
  for (const bits of [32, 64, 128]) {
    for (let blocksLeft = 1; blocksLeft <= 17; blocksLeft++) {
      const params = paramsFor(aes);
      params.nonce.fill(255, 16 - bits / 8)[15] = 256 - blocksLeft;
      assert(
        isSame(aes.encrypt(params, data), openssl('aes-128-ctr', params, data)),
        `${build}, ${bits} bits`,
      );
    }
  }

  const chacha20 = await cipherById('chacha20', { build });
  const stream = chacha20.encryptor({ ...paramsFor(chacha20), counter: 2 ** 32 - 1 });
  stream.update(data.subarray(0, 64));
  assert.throws(() => stream.update(data.subarray(0, 1)), { code: 'exhausted' });
}
