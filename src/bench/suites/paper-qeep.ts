import { type CipherRow, cipherCase } from '../cases/cipher.ts';
import { coldStartCases } from '../cases/cold-start.ts';
import { nistStage } from '../cases/nist.ts';
import { ourBackend } from '../contenders.ts';
import { OVER_TEXT, QEEP_AES, QEEP_IDS, QEEP_SIZES } from '../papers/qeep.ts';
import { KiB } from '../settings.ts';
import type { Context, Stage } from '../suite.ts';
import { enduranceStages } from './endurance.ts';

/** The paper's 100 MB are 800 sequences. */
const SEQUENCES = { short: 100, long: 800 };

const streams = (bytes: number): CipherRow[] => [
  ...[...QEEP_IDS, QEEP_AES].map(
    (algorithm): CipherRow => ({ algorithm, backend: ourBackend(), operation: 'stream', bytes }),
  ),
  { algorithm: QEEP_AES, backend: 'webcrypto', operation: 'stream', bytes },
];

export async function stages({ settings }: Context): Promise<Stage[]> {
  const sequences = SEQUENCES[settings.long ? 'long' : 'short'];
  // A battery needs minutes to fall by a few of its steps.
  const energy = settings.long
    ? enduranceStages(streams(16 * KiB)).map((stage) => ({ ...stage, weight: 50 }))
    : [];
  return [
    {
      title: 'Encryption speed',
      cases: QEEP_SIZES.flatMap(streams).map((row) => cipherCase(row)),
      weight: 10,
    },
    {
      title: 'Code size',
      cases: coldStartCases(['qeep']).filter(({ backend }) => backend === ourBackend()),
      weight: 1,
    },
    ...[...QEEP_IDS, QEEP_AES].map((id) =>
      nistStage(
        { algorithm: id, variant: OVER_TEXT, source: { kind: 'cipher', id, plaintext: 'text' }, sequences },
        6,
      ),
    ),
    ...energy,
  ];
}
