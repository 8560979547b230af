import { findCipher } from '../../catalog/entries.ts';
import { randomBytes } from '../../runtime/random.ts';
import type { Bytes, Cipher } from '../../runtime/types.ts';
import { backendsOf, isAuthenticated } from '../contenders.ts';
import { bytesOf, type Driver, type Keyed } from '../drivers/driver.ts';
import { loadDriver } from '../drivers/index.ts';
import { cipherDriver } from '../drivers/ours.ts';
import { knownAnswer } from '../known-answer.ts';
import type { Row } from '../report.ts';
import { type Backend, type CipherOperation, KiB } from '../settings.ts';
import { type Case, type Context, NotRun, refuseSlowCall, type Subject } from '../suite.ts';
import { cipherCheck } from './cipher-check.ts';

export interface CipherRow extends Row {
  operation: CipherOperation;
}

export interface CipherCaseOptions {
  /** In place of the catalog's: the same algorithm with other options. It must give the same bytes. */
  load?(context: Context): Promise<Cipher>;
  /** In place of the catalog's, to cross-check against where no vector is stored. */
  witness?(backend: Backend, context: Context): Promise<Cipher>;
  /** In place of the usual key length. */
  keyBytes?: number;
  /** Makes every call pay for the key's tables, where a prepared key could keep them. */
  unprepared?: boolean;
  details?: Subject['details'];
}

/** Cases share their buffers, or a stage of 10 MiB messages would fill a phone's memory. */
const buffers = new Map<string, WeakRef<Bytes>>();

function sharedBuffer(role: 'message' | 'out', length: number): Bytes {
  const name = `${role} ${length}`;
  const bytes = buffers.get(name)?.deref() ?? randomBytes(length);
  buffers.set(name, new WeakRef(bytes));
  return bytes;
}

/** Encrypts ever longer messages until one is slow enough to extrapolate from. It also warms up. */
async function predictMs(keyed: Keyed, nonce: Bytes, bytes: number, { host }: Context): Promise<number> {
  const now = host.now ?? (() => performance.now());
  const time = async (data: Bytes): Promise<number> => {
    const start = now();
    await keyed.encrypt(nonce, data);
    return now() - start;
  };
  for (let length = 4 * KiB; length * 4 <= bytes; length *= 4) {
    const data = new Uint8Array(length);
    // A second try rules out a coarse clock's tick, and code not yet optimised.
    const ms = (await time(data)) < 20 ? 0 : await time(data);
    if (ms >= 20) return (ms * bytes) / length;
  }
  return 0;
}

async function callFor(
  { operation, bytes }: CipherRow,
  driver: Driver,
  keyed: Keyed,
  key: Bytes,
  nonce: Bytes,
): Promise<Subject['call']> {
  const data = sharedBuffer('message', bytes);
  if (operation === 'setup') {
    return () => {
      // A new key each time, or a library that keeps its last key's tables would have nothing to do.
      key[1]++;
      return driver.setup?.(key, nonce);
    };
  }
  if (operation === 'decrypt') {
    const ciphertext = driver.decryptsAnything ? data : await bytesOf(keyed.encrypt(nonce, data));
    return () => keyed.decrypt(nonce, ciphertext);
  }
  if (operation === 'stream' && keyed.stream) {
    const update = keyed.stream(nonce);
    const out = sharedBuffer('out', bytes);
    return () => update(data, out);
  }
  const counter = new Uint32Array(nonce.length > 0 ? nonce.buffer : new ArrayBuffer(4), 0, 1);
  return () => {
    counter[0]++;
    return keyed.encrypt(nonce, data);
  };
}

async function prepare(row: CipherRow, options: CipherCaseOptions, context: Context): Promise<Subject> {
  const { algorithm, backend, bytes } = row;
  const blockBytes = findCipher(algorithm)?.info.blockBytes ?? 1;
  if (bytes % blockBytes !== 0)
    throw new NotRun('skipped', `It takes only multiples of ${blockBytes} bytes.`);

  const loaded = options.load
    ? cipherDriver(await options.load(context))
    : await loadDriver(algorithm, backend, context.host);
  const isWholeMessage = row.operation === 'encrypt' || row.operation === 'decrypt';
  const withPreparedKey = isWholeMessage && !options.unprepared ? loaded.withPreparedKey : undefined;
  const driver = withPreparedKey ? { ...loaded, withKey: withPreparedKey } : loaded;
  try {
    const { witness } = options;
    const answer = await knownAnswer(algorithm, backend, witness && ((other) => witness(other, context)));
    const key = randomBytes(options.keyBytes ?? answer.key.length);
    const nonce = randomBytes(answer.nonce.length);
    const keyed = await driver.withKey(key);
    const predictedMs = await predictMs(keyed, nonce, bytes, context);
    refuseSlowCall(predictedMs, context.settings);
    return {
      verify: await cipherCheck(row, driver, answer),
      call: await callFor(row, driver, keyed, key, nonce),
      predictedMs,
      details: withPreparedKey ? { ...options.details, key: 'prepared once' } : options.details,
      dispose: driver.release,
    };
  } catch (error) {
    driver.release?.();
    throw error;
  }
}

/** One operation of one cipher on one backend. `setup` has 0 bytes. */
export function cipherCase(row: CipherRow, options: CipherCaseOptions = {}): Case {
  return { ...row, prepare: (context) => prepare(row, options, context) };
}

/** Every combination that exists, ordered by operation, size and cipher. `backends` defaults to all. */
export function cipherCases(
  ids: string[],
  operations: readonly CipherOperation[],
  sizes: number[],
  backends?: Backend[],
): Case[] {
  const rows = (operation: CipherOperation, bytes: number): CipherRow[] =>
    ids
      .filter((id) => !isAuthenticated(id) || operation === 'encrypt' || operation === 'decrypt')
      .flatMap((algorithm) =>
        backendsOf(algorithm).map((backend) => ({ algorithm, backend, operation, bytes })),
      );
  return operations
    .flatMap((operation) => (operation === 'setup' ? [0] : sizes).flatMap((bytes) => rows(operation, bytes)))
    .filter(({ backend }) => !backends || backends.includes(backend))
    .map((row) => cipherCase(row));
}
