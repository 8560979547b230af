import { withSearchesLast } from '../cases/agreement/stages.ts';
import { type Process, processCases } from '../cases/process.ts';
import type { Context, Stage } from '../suite.ts';

/** Short enough for both RSA keys. */
const DEFAULT_BYTES = 32;

const PROCESSES: Process[] = [
  { exchange: 'x25519', cipher: 'chacha20' },
  { exchange: 'qp-conj-5', cipher: 'qp-dyn-5' },
  { exchange: 'dh-2048', cipher: 'aes-256-ctr' },
  { exchange: 'ecdh-p256', cipher: 'aes-256-ctr' },
  { exchange: 'ecdh-k283', cipher: 'aes-256-ctr' },
  { exchange: 'ecies-p256' },
  { exchange: 'rsa-oaep-1024' },
  { exchange: 'rsa-oaep-2048' },
  // noble stands in where WebCrypto is missing, or lacks one of these.
  { exchange: 'ml-kem-768', cipher: 'chacha20', backend: 'noble' },
  { exchange: 'ml-kem-768', cipher: 'chacha20' },
  { exchange: 'x25519', cipher: 'chacha20', backend: 'noble' },
];

export async function stages({ settings }: Context): Promise<Stage[]> {
  const sizes = [...new Set(settings.sizes ?? [DEFAULT_BYTES])];
  const cases = processCases(PROCESSES, sizes);
  // One size at a time, so that a phone holds only that size's ciphertexts.
  return withSearchesLast(
    [0, ...sizes].map((bytes) => ({
      title: bytes === 0 ? 'Keys and agreement' : 'Encryption and decryption',
      cases: cases.filter((row) => row.bytes === bytes),
    })),
    settings,
  );
}
