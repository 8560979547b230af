import type { Agreement, Cipher, Sizes } from '../../src/runtime/types.ts';
import type { Choices } from './choices.ts';
import { attempt, digestOf, type Exercise } from './outcome.ts';

/** Enough to cross a kernel's window twice. */
export const LONGEST_BYTES = 40_000;

function sizeFrom(choices: Choices, sizes: Sizes): number {
  if (typeof sizes === 'number') return sizes;
  return 'min' in sizes ? choices.size(sizes.min, sizes.max) : choices.oneOf(sizes);
}

/** One message, whole or in pieces, in either direction. */
export function cipherExercise(cipher: Cipher, longestBytes = LONGEST_BYTES): Exercise {
  const { keySizes, nonceBytes, blockBytes, counterBytes, maxBytes } = cipher.info;
  return (choices) => {
    const piece = (): Uint8Array => choices.bytes(blockBytes * choices.size(0, longestBytes / blockBytes));
    const [isDecrypting, pieces] = [choices.flag(), choices.integer(0, 3)];
    const params = {
      key: choices.bytes(sizeFrom(choices, keySizes)),
      nonce: nonceBytes > 0 ? choices.bytes(nonceBytes) : undefined,
      counter: counterBytes && maxBytes / counterBytes - 1 - choices.size(0, 2 ** 31),
    };
    if (pieces === 0) return digestOf(cipher[isDecrypting ? 'decrypt' : 'encrypt'](params, piece()));
    const stream = cipher[isDecrypting ? 'decryptor' : 'encryptor'](params);
    return Array.from({ length: pieces }, () => attempt(() => digestOf(stream.update(piece()))));
  };
}

/** A secret's public key, and then an agreement with that key as it is, altered, or replaced. */
export function agreementExercise(agreement: Agreement): Exercise {
  const { secretBytes, publicKeyBytes } = agreement.info;
  return (choices) => {
    const secret = (): Uint8Array => {
      const bytes = choices.bytes(secretBytes);
      // A curve's order leaves its first byte or two nearly empty.
      return bytes.fill(0, 0, choices.oneOf([2, 2, 1, 0]));
    };
    const publicKey = agreement.publicKey(secret());
    const peer = new Uint8Array(publicKey);
    if (choices.flag()) {
      const replacement = choices.bytes(choices.size(1, publicKeyBytes));
      peer.set(replacement, publicKeyBytes - replacement.length);
    }
    return [digestOf(publicKey), attempt(() => digestOf(agreement.sharedSecret(secret(), peer)))];
  };
}
