// Key exchanges from noble. Each loads on demand, since the curves and ML-KEM are large.
import { gcm } from '@noble/ciphers/aes.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { Bytes } from '../../../runtime/types.ts';
import { ECIES_NONCE, type EciesCipher, ecies } from './ecies.ts';
import type { Exchange, KeyPair } from './exchange.ts';

async function nistCurve(name: 'p256' | 'p384' | 'p521'): Promise<Exchange<Bytes>> {
  const curve = (await import('@noble/curves/nist.js'))[name];
  const pairOf = (secret: Bytes): KeyPair<Bytes> => ({
    secret,
    publicKey: curve.getPublicKey(secret, false),
  });
  return {
    keygen: () => pairOf(curve.utils.randomSecretKey()),
    restore: ({ secret }) => pairOf(secret),
    // noble gives a compressed point, and the secret is its x.
    receive: (secret, peer) => curve.getSharedSecret(secret, peer).subarray(1),
  };
}

async function x25519(): Promise<Exchange<Bytes>> {
  const curve = (await import('@noble/curves/ed25519.js')).x25519;
  const pairOf = (secret: Bytes): KeyPair<Bytes> => ({ secret, publicKey: curve.getPublicKey(secret) });
  return {
    keygen: () => pairOf(curve.utils.randomSecretKey()),
    restore: ({ secret }) => pairOf(secret),
    receive: (secret, peer) => curve.getSharedSecret(secret, peer),
  };
}

async function mlKem(): Promise<Exchange<Bytes>> {
  const kem = (await import('@noble/post-quantum/ml-kem.js')).ml_kem768;
  function keygen(seed?: Bytes): KeyPair<Bytes> {
    const { secretKey, publicKey } = kem.keygen(seed);
    return { secret: secretKey, publicKey };
  }
  return {
    keygen: () => keygen(),
    restore: ({ secret }) => keygen(secret),
    send(publicKey) {
      const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
      return { sent: cipherText, shared: sharedSecret };
    },
    receive: (secret, ciphertext) => kem.decapsulate(ciphertext, secret),
  };
}

const eciesCipher: EciesCipher = (direction, shared, ephemeral, data) =>
  gcm(hkdf(sha256, shared, undefined, ephemeral, 32), ECIES_NONCE)[direction](data);

export const nobleExchanges: Record<string, () => Promise<Exchange>> = {
  x25519,
  'ecdh-p256': () => nistCurve('p256'),
  'ecdh-p384': () => nistCurve('p384'),
  'ecdh-p521': () => nistCurve('p521'),
  'ecies-p256': async () => ecies(await nistCurve('p256'), eciesCipher),
  'ml-kem-768': mlKem,
};
