// Key generation and agreement. A transport's `agree` is both parties' work: sending a secret, and receiving it.
import { CipherbenchError } from '../../runtime/errors.ts';
import { randomBytes } from '../../runtime/random.ts';
import { AGREEMENT_OPERATIONS } from '../agreement-labels.ts';
import type { Row } from '../report.ts';
import type { Case, Subject } from '../suite.ts';
import { after, type KeyPair } from './agreement/exchange.ts';
import { contendersFor, loadParty, type Party, SECRET_BYTES } from './agreement/party.ts';

/** Makes `pairs` key pairs in each call. The check uses the last, so that it need not wait for another. */
export function keygenSubject({ exchange, verify }: Party, pairs: 1 | 2): Subject {
  let latest: KeyPair | undefined;
  const keep = (keys: KeyPair): KeyPair => {
    latest = keys;
    return keys;
  };
  const one = (): unknown => after(exchange.keygen(), keep);
  return {
    call: pairs === 1 ? one : () => after(one(), one),
    verify: () => verify(latest),
    dispose: exchange.release,
  };
}

async function agreeSubject({ exchange, keys, verify }: Party): Promise<Subject> {
  const { send, receive, release } = exchange;
  const subject = { verify: () => verify(), dispose: release };
  if (send) {
    const secret = randomBytes(SECRET_BYTES);
    return {
      ...subject,
      call: () => after(send(keys.publicKey, secret), ({ sent }) => receive(keys.secret, sent)),
    };
  }
  const { secret } = await exchange.keygen();
  return { ...subject, call: () => receive(secret, keys.publicKey) };
}

async function prepare(row: Row): Promise<Subject> {
  const party = await loadParty(row);
  return row.operation === 'keygen' ? keygenSubject(party, 1) : agreeSubject(party);
}

/** Each operation of each algorithm, on every backend that has it. The rows have 0 bytes. */
export function agreementCases(ids: string[], operations: string[] = AGREEMENT_OPERATIONS): Case[] {
  const unknown = operations.find((operation) => !AGREEMENT_OPERATIONS.includes(operation));
  if (unknown)
    throw new CipherbenchError('bad-value', `A key agreement has keygen and agree, got "${unknown}"`);
  return ids
    .flatMap((id) => contendersFor(id))
    .flatMap((contender) => operations.map((operation) => ({ ...contender, operation, bytes: 0 })))
    .map((row) => ({ ...row, prepare: () => prepare(row) }));
}
