import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { cipherById } from 'cipherbench/catalog';
import { isSame, paramsFor } from './support.js';

const message = randomBytes(1500);
const pieces = [message.subarray(0, 7), message.subarray(7, 1100), message.subarray(1100)];

for (const id of ['chacha20', 'aes-256-ctr', 'mad2']) {
  const cipher = await cipherById(id);
  const params = Array.from({ length: 5000 }, () => paramsFor(cipher));
  const streams = params.map((each) => cipher.encryptor(each));
  const rounds = pieces.map((piece) => streams.map((stream) => stream.update(piece)));
  for (const [i, each] of params.entries()) {
    assert(
      isSame(Buffer.concat(rounds.map((round) => round[i])), cipher.encrypt(each, message)),
      `${id}, stream ${i}`,
    );
  }
}
