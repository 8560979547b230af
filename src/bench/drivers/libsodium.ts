import type { Host } from '../host.ts';
import { NotRun } from '../suite.ts';
import type { Driver } from './driver.ts';

const EMPTY = new Uint8Array(0);

export async function sodiumDriver(id: string, host: Host): Promise<Driver> {
  if (!host.loadSodium) throw new NotRun('unsupported', 'libsodium.js was not provided.');
  const sodium = await host.loadSodium();
  if (id === 'xchacha20-poly1305') {
    return {
      withKey: (key) => ({
        encrypt: (nonce, data) =>
          sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(
            data,
            null,
            null,
            crypto.getRandomValues(nonce),
            key,
          ),
        decrypt: (nonce, data) =>
          sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, data, null, nonce, key),
      }),
    };
  }
  const xor = id === 'chacha20' ? sodium.crypto_stream_chacha20_ietf_xor : sodium.crypto_stream_xchacha20_xor;
  return {
    withKey: (key) => ({
      encrypt: (nonce, data) => xor(data, nonce, key),
      decrypt: (nonce, data) => xor(data, nonce, key),
    }),
    setup: (key, nonce) => xor(EMPTY, nonce, key),
    decryptsAnything: true,
  };
}
