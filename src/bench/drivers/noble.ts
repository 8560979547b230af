import { cbc, cfb, ctr, ecb, gcm } from '@noble/ciphers/aes.js';
import { chacha20, xchacha20, xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import type { Driver } from './driver.ts';

interface NobleCipher {
  encrypt(data: Uint8Array, out?: Uint8Array): Uint8Array;
  decrypt(data: Uint8Array): Uint8Array;
}
type Construct = (key: Uint8Array, nonce: Uint8Array) => NobleCipher;

const EMPTY = new Uint8Array(0);
const UNPADDED = { disablePadding: true };

const xorDriver = (xor: typeof chacha20): Driver => ({
  withKey: (key) => ({
    encrypt: (nonce, data) => xor(key, nonce, data),
    decrypt: (nonce, data) => xor(key, nonce, data),
    stream: (nonce) => (data, out) => xor(key, nonce, data, out),
  }),
  setup: (key, nonce) => xor(key, nonce, EMPTY),
  decryptsAnything: true,
});

const modeDriver = (construct: Construct): Driver => ({
  withKey: (key) => ({
    encrypt: (nonce, data) => construct(key, nonce).encrypt(data),
    decrypt: (nonce, data) => construct(key, nonce).decrypt(data),
    stream: (nonce) => (data, out) => construct(key, nonce).encrypt(data, out),
  }),
  setup: (key, nonce) => construct(key, nonce).encrypt(EMPTY),
  decryptsAnything: true,
});

const authenticatedDriver = (construct: Construct): Driver => ({
  withKey: (key) => ({
    encrypt: (nonce, data) => construct(key, crypto.getRandomValues(nonce)).encrypt(data),
    decrypt: (nonce, data) => construct(key, nonce).decrypt(data),
  }),
});

/** The authenticated ciphers under a given nonce, which rebuilds their known ciphertexts. */
export const authenticated: Record<string, Construct> = {
  'aes-128-gcm': gcm,
  'aes-256-gcm': gcm,
  'xchacha20-poly1305': xchacha20poly1305,
};

const AES_MODES: Record<string, Construct> = {
  ctr,
  cfb,
  cbc: (key, iv) => cbc(key, iv, UNPADDED),
  ecb: (key) => ecb(key, UNPADDED),
};

export function nobleDriver(id: string): Driver {
  if (id in authenticated) return authenticatedDriver(authenticated[id]);
  if (id.startsWith('aes-')) return modeDriver(AES_MODES[id.slice(-3)]);
  return xorDriver(id === 'chacha20' ? chacha20 : xchacha20);
}
