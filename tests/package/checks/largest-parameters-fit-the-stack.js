// Each module's stack starts at address 0, so an overflow traps.
import assert from 'node:assert/strict';
import { agreementById, cipherById } from 'cipherbench/catalog';
import { quad } from 'cipherbench/research/quad';
import { quad as scalarQuad } from 'cipherbench/scalar/research/quad';
import { MIB, paramsFor } from './support.js';

const BUILDS = ['simd', 'scalar'];

function assertSameKeystream(ciphers) {
  const params = paramsFor(ciphers[0]);
  const [simd, scalar] = ciphers.map((cipher) => {
    const ciphertext = cipher.encrypt(params, new Uint8Array(2048));
    cipher.release();
    return ciphertext;
  });
  assert.deepEqual(simd, scalar, ciphers[0].info.id);
}

for (const field of [2, 256]) {
  assertSameKeystream([quad, scalarQuad].map((make) => make({ field, n: 512, memoryBudget: 160 * MIB })));
}

for (const id of ['qp-dyn-12', 'rsaprg+w2', 'aes-256-cbc', 'hc128', 'qeep']) {
  assertSameKeystream(await Promise.all(BUILDS.map((build) => cipherById(id, { build }))));
}

for (const id of ['dh-2048', 'ecdh-k571', 'qp-conj-12']) {
  const [simd, scalar] = await Promise.all(BUILDS.map((build) => agreementById(id, { build })));
  const [a, b] = [simd.generateSecret(), scalar.generateSecret()];
  assert.deepEqual(simd.sharedSecret(a, scalar.publicKey(b)), scalar.sharedSecret(b, simd.publicKey(a)), id);
}
