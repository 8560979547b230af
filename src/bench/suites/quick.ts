import { quickCipherIds } from '../../catalog/entries.ts';
import { agreementCases } from '../cases/agreement.ts';
import { cipherCases } from '../cases/cipher.ts';
import { ourBackend } from '../contenders.ts';
import { type Backend, KiB, MiB } from '../settings.ts';
import type { Case, Context, Stage } from '../suite.ts';

const SEAL = 'xchacha20-poly1305';
const GCM = 'aes-256-gcm';

/** Who races each representative, besides the best of our builds. */
const RIVALS: Record<string, Backend[]> = {
  [SEAL]: ['libsodium', 'noble'],
  [GCM]: ['webcrypto'],
  chacha20: ['wasm-scalar', 'libsodium', 'noble'],
  'aes-256-ctr': ['webcrypto', 'noble'],
  mad2: ['js'],
};

const encrypting = (ids: string[], sizes: number[]): Case[] =>
  ids.flatMap((id) => cipherCases([id], ['encrypt'], sizes, [ourBackend(id), ...(RIVALS[id] ?? [])]));

export async function stages({ settings }: Context): Promise<Stage[]> {
  const sizes = settings.sizes ?? [64, 16 * KiB];
  const ciphers = encrypting([SEAL, GCM, ...quickCipherIds], sizes);
  const agreements = agreementCases(
    ['x25519', 'ecdh-p256', 'ecdh-k283', 'dh-2048', 'qp-conj-5'],
    ['agree'],
  ).filter(({ backend }) => backend === 'webcrypto' || backend === ourBackend());
  // libsodium.js is a large download, which the first figures do not wait for.
  const first = ciphers.filter(
    ({ algorithm, backend }) => [SEAL, GCM].includes(algorithm) && backend !== 'libsodium',
  );
  return [
    { title: 'A first look', cases: first, preview: true },
    { title: 'Ciphers', cases: ciphers },
    // Large results make the garbage collector busy, which would disturb the small messages.
    { title: 'Large messages', cases: settings.sizes ? [] : encrypting([SEAL, GCM, 'mad2'], [MiB]) },
    { title: 'Key agreement', cases: agreements, weight: 3 },
  ];
}
