import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { open, seal } from 'cipherbench';
import { cipherById } from 'cipherbench/catalog';
import { isSame, openssl, paramsFor } from './support.js';

const foreign = (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes });
const message = randomBytes(20_003);

const key = randomBytes(32);
assert(isSame(open(key, foreign(seal(foreign(key), foreign(message)))), message));

for (const id of ['chacha20', 'aes-256-ctr']) {
  const cipher = await cipherById(id);
  const params = paramsFor(cipher);
  const expected = openssl(id, params, message);
  assert(
    isSame(
      cipher.encrypt({ key: foreign(params.key), nonce: foreign(params.nonce) }, foreign(message)),
      expected,
    ),
    id,
  );

  for (let from = 0; from < 16; from++) {
    for (let to = 0; to < 16; to++) {
      const buffer = new Uint8Array(message.length + 16);
      buffer.set(message, from);
      const [data, out] = [from, to].map((at) => buffer.subarray(at, at + message.length));
      assert(isSame(cipher.encrypt(params, data, out), expected), `${id} from ${from} to ${to}`);
    }
  }

  for (let size = 1; size <= 130; size++) {
    const stream = cipher.encryptor(params);
    const pieces = [];
    for (let at = 0; at < message.length; at += size)
      pieces.push(stream.update(message.subarray(at, at + size)));
    assert(isSame(Buffer.concat(pieces), expected), `${id} in pieces of ${size}`);
  }
}
