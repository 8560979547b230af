import { QP_DIMENSIONS } from '../../info/qp-dyn.ts';
import { withSearchesLast } from '../cases/agreement/stages.ts';
import { agreementCases } from '../cases/agreement.ts';
import { cipherCase, cipherCases } from '../cases/cipher.ts';
import { nistStage } from '../cases/nist.ts';
import { processCases } from '../cases/process.ts';
import { ourBackend } from '../contenders.ts';
import {
  BYTE_IN_WORD,
  QP_AES_IDS,
  QP_AES_SIZES,
  QP_EXCHANGES,
  QP_PROCESSES,
  QP_SIZES,
  RC4_RIVALS,
} from '../papers/qp-suite.ts';
import type { Context, Stage } from '../suite.ts';

const BOTH_WAYS = ['encrypt', 'decrypt'] as const;

export async function stages({ settings }: Context): Promise<Stage[]> {
  const backend = ourBackend();
  const rc4 = RC4_RIVALS.flatMap(({ bits, variant }) =>
    BOTH_WAYS.flatMap((operation) =>
      QP_SIZES.map((bytes) =>
        cipherCase({ algorithm: 'rc4', backend, operation, bytes, variant }, { keyBytes: bits / 8 }),
      ),
    ),
  );
  const ciphers = [
    ...cipherCases(QP_AES_IDS, BOTH_WAYS, QP_AES_SIZES, [backend]),
    ...cipherCases(
      ['qp-dyn-3'],
      BOTH_WAYS,
      QP_AES_SIZES.filter((bytes) => !QP_SIZES.includes(bytes)),
      [backend],
    ),
    ...cipherCases(
      QP_DIMENSIONS.map((d) => `qp-dyn-${d}`),
      BOTH_WAYS,
      QP_SIZES,
      [backend],
    ),
    ...rc4,
  ];
  const exchanges = agreementCases(QP_EXCHANGES).filter(
    (row) => row.backend === backend || row.backend === 'webcrypto',
  );
  const sequences = settings.long ? 1000 : 100;
  const timed = [
    { title: 'Key agreement', cases: exchanges },
    { title: 'The full process', cases: processCases(QP_PROCESSES, [32]) },
    { title: 'Encryption and decryption', cases: ciphers },
  ];
  return [
    ...withSearchesLast(timed, settings),
    nistStage({ algorithm: 'qp-dyn-5', sequences }, 25),
    nistStage({ algorithm: 'rc4', sequences }, 20),
    nistStage(
      {
        algorithm: 'rc4',
        variant: BYTE_IN_WORD,
        source: { kind: 'control', id: 'rc4-words' },
        sequences: 20,
      },
      5,
    ),
  ];
}
