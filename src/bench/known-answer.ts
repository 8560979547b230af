// The answers that contenders must give on the device.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { cipherEntry } from '../catalog/entries.ts';
import { knownAnswers } from '../generated/known-answers.ts';
import { randomBytes } from '../runtime/random.ts';
import type { Bytes, Cipher } from '../runtime/types.ts';
import type { Backend } from './settings.ts';

export interface KnownAnswer {
  key: Bytes;
  /** Empty for a cipher that has none. */
  nonce: Bytes;
  plaintext: Bytes;
  /** The SHA-256 of the ciphertext, in hex. */
  digest: string;
}

interface Vector {
  key: string;
  nonce?: string;
  length: number;
  sha256: string;
}

/** Loads the cipher on another backend, where the catalog's version of it will not do. */
type LoadWitness = (backend: Backend) => Promise<Cipher>;

const CROSS_CHECK_BYTES = 1200;

export const digestOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));

const patternOf = (length: number): Bytes => new Uint8Array(length).map((_, i) => i % 251);

/** Throws unless two outputs are the same. */
export function expectSame(what: string, actual: Uint8Array | string, expected: Uint8Array | string): void {
  let same = actual.length === expected.length;
  for (let i = 0; same && i < actual.length; i++) same = actual[i] === expected[i];
  if (!same) throw new Error(`Wrong ${what} in the known-answer check.`);
}

/** For parameters that have no stored vector, the C and the TypeScript version vouch for each other. */
async function crossCheck(id: string, backend: Backend, loadWitness?: LoadWitness): Promise<KnownAnswer> {
  const { info, load, reference } = cipherEntry(id);
  const fromCatalog = backend === 'js' ? () => load('scalar') : reference;
  const witness = await (loadWitness
    ? loadWitness(backend === 'js' ? 'wasm-scalar' : 'js')
    : fromCatalog?.());
  if (!witness) throw new Error(`${id} has no known answer to check.`);
  const [key, nonce, plaintext] = [
    randomBytes(info.keyBytes),
    randomBytes(info.nonceBytes),
    patternOf(CROSS_CHECK_BYTES),
  ];
  try {
    const digest = digestOf(witness.encrypt({ key, nonce: nonce.length > 0 ? nonce : undefined }, plaintext));
    return { key, nonce, plaintext, digest };
  } finally {
    witness.release();
  }
}

const answers = new Map<string, KnownAnswer>();

export async function knownAnswer(
  id: string,
  backend: Backend,
  loadWitness?: LoadWitness,
): Promise<KnownAnswer> {
  const vector = knownAnswers[id] as Vector | undefined;
  const name = vector ? id : `${id} for ${backend === 'js' ? 'js' : 'wasm'}`;
  const answer =
    answers.get(name) ??
    (vector
      ? {
          key: hexToBytes(vector.key),
          nonce: hexToBytes(vector.nonce ?? ''),
          plaintext: patternOf(vector.length),
          digest: vector.sha256,
        }
      : await crossCheck(id, backend, loadWitness));
  answers.set(name, answer);
  return answer;
}
