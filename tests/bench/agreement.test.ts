import { afterEach, describe, expect, test, vi } from 'vitest';
import { agreementLabels } from '../../src/bench/agreement-labels.ts';
import { withSearchesLast } from '../../src/bench/cases/agreement/stages.ts';
import { agreementCases } from '../../src/bench/cases/agreement.ts';
import { processCases } from '../../src/bench/cases/process.ts';
import { Clock } from '../../src/bench/clock.ts';
import { errorResult } from '../../src/bench/outcome.ts';
import { Schedule } from '../../src/bench/schedule.ts';
import { stages as agreementStages } from '../../src/bench/suites/agreement.ts';
import { stages as processStages } from '../../src/bench/suites/process.ts';
import { agreementEntries } from '../../src/catalog/entries.ts';
import { knownAnswers } from '../../src/generated/known-answers.ts';

const contextFor = (settings = {}) => ({ settings, host: {}, signal: new AbortController().signal });
const nameOf = ({ algorithm, backend, operation }) => `${algorithm} ${backend} ${operation}`;
const isMissing = ({ algorithm, backend }) =>
  algorithm === 'ml-kem-768' && backend === 'webcrypto' && !('encapsulateBits' in crypto.subtle);

/** One call between the checks, in place of a timing. */
async function outcomeOf(row) {
  try {
    const subject = await row.prepare(contextFor());
    expect(await subject.call()).toBeDefined();
    await subject.verify();
    await subject.dispose?.();
    return { status: 'ok' };
  } catch (error) {
    const { status, reason } = errorResult(row, error);
    return { status, reason };
  }
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe('key agreement', () => {
  const rows = agreementCases([...agreementLabels.map(({ id }) => id), 'qp-conj'], ['agree']);

  test.each(
    [...rows, ...agreementCases(['x25519', 'rsa-oaep-1024'], ['keygen'])].map((row) => [nameOf(row), row]),
  )('%s gives its known answer', async (_, row) => {
    expect(await outcomeOf(row)).toMatchObject({ status: isMissing(row) ? 'unsupported' : 'ok' });
  });

  test.each(
    agreementCases(['ecdh-p256', 'rsa-oaep-1024', 'qp-conj-3'], ['agree']).map((row) => [nameOf(row), row]),
  )('%s fails on a wrong answer', async (_, row) => {
    vi.spyOn(knownAnswers[row.algorithm], 'shared', 'get').mockReturnValue('00');
    expect(await outcomeOf(row)).toEqual({
      status: 'failed',
      reason: expect.stringMatching(/shared secret/),
    });
  });

  test('WebCrypto rows say what is missing, and noble still runs', async () => {
    const [webcrypto, noble] = agreementCases(['x25519'], ['keygen']);
    vi.spyOn(crypto.subtle, 'importKey').mockRejectedValue(
      new DOMException('No X25519', 'NotSupportedError'),
    );
    expect(await outcomeOf(webcrypto)).toEqual({ status: 'unsupported', reason: 'No X25519' });
    vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
    expect(await outcomeOf(webcrypto)).toEqual({ status: 'unsupported', reason: 'WebCrypto needs HTTPS.' });
    expect(await outcomeOf(noble)).toEqual({ status: 'ok' });
  });

  test('the suite has every agreement of the catalog on each of its backends', async () => {
    const names = (await agreementStages(contextFor())).flatMap(({ cases = [] }) => cases.map(nameOf));
    for (const { info, reference } of agreementEntries) {
      for (const backend of ['wasm-simd', 'wasm-scalar', ...(reference ? ['js'] : [])]) {
        expect(names).toEqual(
          expect.arrayContaining([`${info.id} ${backend} keygen`, `${info.id} ${backend} agree`]),
        );
      }
    }
  });

  test('unknown ids and operations are refused', () => {
    expect(() => agreementCases(['constructor'])).toThrow(/No key agreement has the id "constructor"/);
    expect(() => agreementCases(['x25519'], ['encrypt'])).toThrow(/has keygen and agree, got "encrypt"/);
  });
});

describe('the full process', () => {
  test('every process of the suite makes its round trip', async () => {
    const cases = (await processStages(contextFor({ sizes: [50] }))).flatMap((stage) => stage.cases ?? []);
    const decrypting = cases.filter(({ operation }) => operation === 'process-decrypt');
    expect(new Set(decrypting.map(({ bytes }) => bytes))).toEqual(new Set([50]));
    for (const row of decrypting) {
      expect(await outcomeOf(row), nameOf(row)).toMatchObject({
        status: isMissing(row) ? 'unsupported' : 'ok',
      });
    }
  });

  test('a process has a row for each of its phases, and key generation serves every size', async () => {
    const rows = processCases([{ exchange: 'qp-conj', cipher: 'qp-dyn' }], [1, 1000]);
    expect(
      rows.map(({ algorithm, variant, operation, bytes }) =>
        [algorithm, variant, operation, bytes].join(' '),
      ),
    ).toEqual(
      ['keygen 0', 'agree 0', 'encrypt 1', 'encrypt 1000', 'decrypt 1', 'decrypt 1000'].map(
        (phase) => `qp-conj-5 qp-dyn-5 process-${phase}`,
      ),
    );
    for (const row of rows) expect(await outcomeOf(row)).toEqual({ status: 'ok' });
  });

  test('a message that is too long for RSA is skipped with that reason', async () => {
    const rows = processCases([{ exchange: 'rsa-oaep-1024' }], [62, 63]);
    const [fits, tooLong] = rows.filter(({ operation }) => operation === 'process-encrypt');
    expect(await outcomeOf(fits)).toEqual({ status: 'ok' });
    expect(await outcomeOf(tooLong)).toEqual({
      status: 'skipped',
      reason: 'A message of 63 B is too long for this RSA key, which takes at most 62 B.',
    });
  });

  test('parties that disagree fail the round trip', async () => {
    const [row] = processCases([{ exchange: 'x25519', cipher: 'aes-256-ctr' }], [32]).slice(1);
    const importKey = crypto.subtle.importKey.bind(crypto.subtle);
    vi.spyOn(crypto.subtle, 'importKey').mockImplementation((format, key, algorithm, ...rest) =>
      importKey(format, algorithm === 'AES-CTR' ? crypto.getRandomValues(key) : key, algorithm, ...rest),
    );
    expect(await outcomeOf(row)).toEqual({ status: 'failed', reason: expect.stringMatching(/round trip/) });
  });

  test('a process that cannot exist is refused', () => {
    expect(() => processCases([{ exchange: 'x25519' }], [1])).toThrow(/needs a cipher/);
    expect(() => processCases([{ exchange: 'rsa-oaep-1024', backend: 'noble' }], [1])).toThrow(
      /no backend "noble"/,
    );
  });
});

describe("RSA's key generation, under a fake clock", () => {
  async function search(lengthsMs, seconds) {
    let now = 0;
    let calls = 0;
    const subject = { call: () => (now += lengthsMs[calls++ % lengthsMs.length]), verify() {} };
    const [row] = agreementCases(['rsa-oaep-2048'], ['keygen']);
    const stage = withSearchesLast([{ title: '', cases: [{ ...row, prepare: async () => subject }] }], {}).at(
      -1,
    );
    const context = contextFor();
    const schedule = new Schedule(new Clock(() => (now += 0.01)), context, 1000 * seconds, () => {});
    const { value } = await stage.run(context, seconds, schedule).next();
    return { ...value, seconds: schedule.elapsedMs / 1000 };
  }

  test('keeps its spread, and ends in time although its first call was quick', async () => {
    const { status, samples, seconds } = await search([20, 900, 100, 400], 5);
    expect(status).toBe('ok');
    expect(Math.max(...samples) / Math.min(...samples)).toBeGreaterThan(40);
    expect(seconds).toBeLessThan(5);
  });

  test('gives no figure if too few keys fit the budget', async () => {
    const { status, reason, seconds } = await search([1500], 5);
    expect({ status, reason }).toEqual({
      status: 'skipped',
      reason: expect.stringMatching(/no time to make 6 keys/),
    });
    expect(seconds).toBeLessThan(5);
  });
});
