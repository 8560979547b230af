import assert from 'node:assert/strict';
import { generateKey, open, preload, seal } from 'cipherbench';
import { algorithms, cipherById } from 'cipherbench/catalog';
import { chacha20 } from 'cipherbench/chacha20';
import { paramsFor } from './support.js';

for (const name of ['Module', 'Instance']) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct() {
      throw new RangeError(
        `WebAssembly.${name} is disallowed on the main thread, if the buffer size is larger than 4KB.`,
      );
    },
  });
}

const key = generateKey();
const namesPreload = { code: 'unsupported', message: /await preload\(\)/ };
assert.throws(() => seal(key, key), namesPreload);
assert.throws(() => chacha20.encrypt(paramsFor(chacha20), key), namesPreload);

await preload();
assert.deepEqual(open(key, seal(key, key)), key);
for (const { id } of algorithms.filter(({ kind }) => kind === 'cipher')) {
  const cipher = await cipherById(id);
  const params = paramsFor(cipher);
  assert.deepEqual(cipher.decrypt(params, cipher.encrypt(params, key)), key, id);
}
