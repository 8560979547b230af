// Loads a key exchange from any backend, with the keys and the check of its known answer.

import { hexToBytes } from '@noble/hashes/utils.js';
import { agreementEntry } from '../../../catalog/entries.ts';
import { knownAnswers } from '../../../generated/known-answers.ts';
import { randomBytes } from '../../../runtime/random.ts';
import type { Bytes } from '../../../runtime/types.ts';
import { buildOf, WASM_BACKENDS } from '../../contenders.ts';
import { expectSame } from '../../known-answer.ts';
import type { Row } from '../../report.ts';
import type { Backend } from '../../settings.ts';
import { answer, type Exchange, type ExchangeVector, type KeyPair } from './exchange.ts';
import { nobleExchanges } from './noble.ts';
import { webCryptoExchanges } from './webcrypto.ts';

/** A transport is timed on a secret of this length. */
export const SECRET_BYTES = 32;

export interface Party {
  exchange: Exchange;
  /** The known answer's, so that no case waits for RSA to make a pair. */
  keys: KeyPair;
  /** Checks the known answer, and that another party gets the same secret as the holder of `keys`. */
  verify(keys?: KeyPair): Promise<void>;
}

/** The id that `id` stands for, and the backends that have it. Throws for an unknown id. */
export function contendersFor(id: string): Pick<Row, 'algorithm' | 'backend'>[] {
  const libraries = { webcrypto: webCryptoExchanges, noble: nobleExchanges };
  const peers = (['webcrypto', 'noble'] as const).filter((backend) => Object.hasOwn(libraries[backend], id));
  if (peers.length > 0) return peers.map((backend) => ({ algorithm: id, backend }));
  const { info, reference } = agreementEntry(id);
  const ours: Backend[] = reference ? [...WASM_BACKENDS, 'js'] : WASM_BACKENDS;
  return ours.map((backend) => ({ algorithm: info.id, backend }));
}

async function ourExchange(id: string, backend: Backend): Promise<Exchange<Bytes>> {
  const { load, reference } = agreementEntry(id);
  const agreement = await (backend === 'js' && reference ? reference() : load(buildOf(backend)));
  await agreement.preload();
  const pairOf = (secret: Bytes): KeyPair<Bytes> => ({ secret, publicKey: agreement.publicKey(secret) });
  return {
    keygen: () => pairOf(agreement.generateSecret()),
    restore: ({ secret }) => pairOf(secret),
    receive: agreement.sharedSecret,
    release: agreement.release,
  };
}

async function loadExchange(id: string, backend: Backend): Promise<Exchange> {
  if (backend === 'webcrypto') return webCryptoExchanges[id]();
  return backend === 'noble' ? nobleExchanges[id]() : ourExchange(id, backend);
}

function vectorOf(id: string): ExchangeVector {
  const vector = knownAnswers[id] as Record<string, string | undefined>;
  const field = (name: string): Bytes => hexToBytes(vector[name] ?? '');
  return {
    secret: field('secretA'),
    pkcs8: field('pkcs8'),
    publicKey: field('publicA'),
    received: field(vector.ciphertext ? 'ciphertext' : 'publicB'),
    shared: field('shared'),
  };
}

export async function loadParty({ algorithm, backend }: Pick<Row, 'algorithm' | 'backend'>): Promise<Party> {
  const exchange = await loadExchange(algorithm, backend);
  const vector = vectorOf(algorithm);
  const known = await exchange.restore(vector);
  return {
    exchange,
    keys: known,
    async verify({ secret, publicKey } = known) {
      expectSame('public key', (await exchange.restore(vector)).publicKey, vector.publicKey);
      expectSame('shared secret', await exchange.receive(known.secret, vector.received), vector.shared);
      const offer = await (exchange.send?.(publicKey, randomBytes(SECRET_BYTES)) ??
        answer(exchange, publicKey));
      expectSame('round trip', await exchange.receive(secret, offer.sent), offer.shared);
    },
  };
}
