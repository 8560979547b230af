// The full process, a row for each phase: both parties' keys, their agreement, encryption and decryption.

import { sha256 } from '@noble/hashes/sha2.js';
import { findCipher } from '../../catalog/entries.ts';
import { CipherbenchError } from '../../runtime/errors.ts';
import { randomBytes } from '../../runtime/random.ts';
import type { Bytes } from '../../runtime/types.ts';
import { isTransport, PROCESS_OPERATIONS, type ProcessOperation } from '../agreement-labels.ts';
import { backendsOf, cipherIdOf, ourBackend } from '../contenders.ts';
import { bytesOf, type Keyed } from '../drivers/driver.ts';
import { loadDriver } from '../drivers/index.ts';
import { formatBytes } from '../format.ts';
import { expectSame, knownAnswer } from '../known-answer.ts';
import type { Row } from '../report.ts';
import type { Backend, CipherOperation } from '../settings.ts';
import { type Case, type Context, NotRun, type Subject } from '../suite.ts';
import { after, type Offer, type Soon } from './agreement/exchange.ts';
import { contendersFor, loadParty, type Party, SECRET_BYTES } from './agreement/party.ts';
import { keygenSubject } from './agreement.ts';
import { cipherCase } from './cipher.ts';

/** A way to get a message to someone who shares no secret with the sender. */
export interface Process {
  /** The id of a key agreement or transport. */
  exchange: string;
  /** The id of a cipher. RSA and ECIES need none, and then have no phase of agreement. */
  cipher?: string;
  /** The key exchange's backend. The default is our best build, or else WebCrypto. */
  backend?: Backend;
}

interface ProcessRow extends Row {
  operation: ProcessOperation;
}

const CIPHER_PHASES: Partial<Record<ProcessOperation, CipherOperation>> = {
  'process-encrypt': 'encrypt',
  'process-decrypt': 'decrypt',
};

/** RSA and ECIES encrypt the message itself to the public key. */
async function directSubject(
  { exchange, keys, verify }: Party,
  { operation, bytes }: ProcessRow,
): Promise<Subject> {
  const { receive, maxMessageBytes = bytes } = exchange;
  if (bytes > maxMessageBytes) {
    const [length, limit] = [bytes, maxMessageBytes].map(formatBytes);
    throw new NotRun(
      'skipped',
      `A message of ${length} is too long for this RSA key, which takes at most ${limit}.`,
    );
  }
  const message = randomBytes(bytes);
  const encrypt = (): Soon<Offer> => exchange.send?.(keys.publicKey, message) as Soon<Offer>;
  const { sent } = await encrypt();
  return {
    call: operation === 'process-encrypt' ? encrypt : () => receive(keys.secret, sent),
    async verify() {
      await verify();
      expectSame('round trip', await receive(keys.secret, (await encrypt()).sent), message);
    },
  };
}

/** The cipher comes from the exchange's library if that is WebCrypto or ours, and has it. */
function cipherBackendOf(cipher: string, backend: Backend): Backend {
  const available = backendsOf(cipher);
  const choices = backend === 'noble' ? [ourBackend(cipher)] : [backend, ourBackend(cipher)];
  return choices.find((choice) => available.includes(choice)) ?? available[0];
}

async function hybridSubject(
  party: Party,
  row: ProcessRow,
  cipher: string,
  context: Context,
): Promise<Subject> {
  const { exchange, keys } = party;
  const backend = cipherBackendOf(cipher, row.backend);
  const driver = await loadDriver(cipher, backend, context.host);
  const known = await knownAnswer(cipher, backend);
  const keyBytes = findCipher(cipher)?.info.keyBytes ?? known.key.length;
  const cipherRow = { algorithm: cipher, backend, bytes: row.bytes };

  // A QP-CONJ secret is a QP-DYN key as it stands.
  const asItStands = cipher.startsWith('qp-dyn');
  const keyedBy = (shared: Bytes): Soon<Keyed> =>
    driver.withKey(asItStands ? shared : (sha256(shared).subarray(0, keyBytes) as Bytes));
  const sender = exchange.send ? undefined : await exchange.keygen();
  const offer = (): Soon<Offer> =>
    sender
      ? after(exchange.receive(sender.secret, keys.publicKey), (shared) => ({
          sent: sender.publicKey,
          shared,
        }))
      : (exchange.send?.(keys.publicKey, randomBytes(SECRET_BYTES)) as Soon<Offer>);
  const agree = (): Soon<Keyed[]> =>
    after(offer(), ({ sent, shared }) =>
      after(keyedBy(shared), (sending) =>
        after(after(exchange.receive(keys.secret, sent), keyedBy), (receiving) => [sending, receiving]),
      ),
    );

  const operation = CIPHER_PHASES[row.operation];
  const timed = operation && (await cipherCase({ ...cipherRow, operation }).prepare(context));
  return {
    ...timed,
    call: timed?.call ?? agree,
    async verify() {
      await party.verify();
      await timed?.verify();
      const [sending, receiving] = await agree();
      const [nonce, message] = [randomBytes(known.nonce.length), randomBytes(row.bytes || SECRET_BYTES)];
      const ciphertext = await bytesOf(sending.encrypt(nonce, message));
      expectSame('round trip', await bytesOf(receiving.decrypt(nonce, ciphertext)), message);
    },
    details: { ...timed?.details, cipherBackend: backend },
    async dispose() {
      await timed?.dispose?.();
      exchange.release?.();
      driver.release?.();
    },
  };
}

async function prepare(row: ProcessRow, context: Context): Promise<Subject> {
  const party = await loadParty(row);
  if (row.operation === 'process-keygen') return keygenSubject(party, isTransport(row.algorithm) ? 1 : 2);
  return row.variant ? hybridSubject(party, row, row.variant, context) : directSubject(party, row);
}

function rowsOf({ exchange, cipher, backend }: Process, sizes: number[]): ProcessRow[] {
  const contenders = contendersFor(exchange);
  const contender = backend
    ? contenders.find((candidate) => candidate.backend === backend)
    : (contenders.find((candidate) => candidate.backend === ourBackend()) ?? contenders[0]);
  if (!contender) throw new CipherbenchError('bad-value', `${exchange} has no backend "${backend}"`);
  if (!cipher && !/^(rsa|ecies)-/.test(exchange)) {
    throw new CipherbenchError('bad-value', `${exchange} needs a cipher to carry a message, got none`);
  }
  const variant = cipher && cipherIdOf(cipher);
  return PROCESS_OPERATIONS.filter((operation) => cipher || operation !== 'process-agree').flatMap(
    (operation) =>
      (operation.endsWith('crypt') ? sizes : [0]).map((bytes) => ({
        ...contender,
        variant,
        operation,
        bytes,
      })),
  );
}

/** A row for each phase of each process. Key generation and agreement have 0 bytes, and serve every size. */
export function processCases(processes: Process[], sizes: number[]): Case[] {
  return processes
    .flatMap((process) => rowsOf(process, [...new Set(sizes)]))
    .map((row) => ({ ...row, prepare: (context) => prepare(row, context) }));
}
