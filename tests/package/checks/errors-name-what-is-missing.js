import assert from 'node:assert/strict';
import * as simd from 'cipherbench';
import { cipherById } from 'cipherbench/catalog';
import * as scalar from 'cipherbench/scalar';
import { isSame, openssl, paramsFor } from './support.js';

const key = simd.generateKey();
const real = WebAssembly;

delete globalThis.WebAssembly;
for (const { seal } of [simd, scalar]) {
  assert.throws(() => seal(key, key), { code: 'unsupported', message: /WebAssembly is missing/ });
}
globalThis.WebAssembly = real;

// Only x86 has a switch that takes SIMD away.
if (process.arch === 'x64') {
  if (process.execArgv.includes('--no-enable-sse4-1')) {
    assert.throws(() => simd.seal(key, key), { code: 'unsupported', message: /cipherbench\/scalar/ });
    assert.deepEqual(scalar.open(key, scalar.seal(key, key)), key);
    const cipher = await cipherById('chacha20');
    const params = paramsFor(cipher);
    assert(isSame(cipher.encrypt(params, key), openssl('chacha20', params, key)));
  } else {
    const { execFileSync } = await import('node:child_process');
    execFileSync(process.execPath, ['--no-enable-sse4-1', import.meta.filename]);
  }
}
