// The known-answer check of a cipher, through the same calls that are timed.
import type { Bytes } from '../../runtime/types.ts';
import { isAuthenticated } from '../contenders.ts';
import { bytesOf, type Driver, type Keyed } from '../drivers/driver.ts';
import { authenticated } from '../drivers/noble.ts';
import { digestOf, expectSame, type KnownAnswer } from '../known-answer.ts';
import type { Row } from '../report.ts';

/** It draws its own nonces, so it must open a known box, and then open what it has sealed. */
function authenticatedCheck(
  id: string,
  driver: Driver,
  keyed: Keyed,
  answer: KnownAnswer,
): () => Promise<void> {
  const { key, nonce, plaintext, digest } = answer;
  const known = authenticated[id](key, nonce).encrypt(plaintext) as Bytes;
  expectSame('reference ciphertext', digestOf(known), digest);
  return async () => {
    expectSame(
      'plaintext',
      await bytesOf(keyed.decrypt(nonce, driver.frame?.(nonce, known) ?? known)),
      plaintext,
    );
    const fresh = nonce.slice();
    const sealed = await bytesOf(keyed.encrypt(fresh, plaintext));
    expectSame('round trip', await bytesOf(keyed.decrypt(fresh, sealed)), plaintext);
  };
}

export async function cipherCheck(
  { algorithm, operation }: Row,
  driver: Driver,
  answer: KnownAnswer,
): Promise<() => Promise<void>> {
  const { key, nonce, plaintext, digest } = answer;
  const keyed = await driver.withKey(key);
  if (isAuthenticated(algorithm)) return authenticatedCheck(algorithm, driver, keyed, answer);
  return async () => {
    const update = operation === 'stream' ? keyed.stream?.(nonce) : undefined;
    const ciphertext = await bytesOf(
      update ? update(plaintext, new Uint8Array(plaintext.length)) : keyed.encrypt(nonce, plaintext),
    );
    // WebCrypto's CBC adds a block of padding.
    expectSame('ciphertext', digestOf(ciphertext.subarray(0, plaintext.length)), digest);
    if (operation === 'decrypt')
      expectSame('plaintext', await bytesOf(keyed.decrypt(nonce, ciphertext)), plaintext);
  };
}
