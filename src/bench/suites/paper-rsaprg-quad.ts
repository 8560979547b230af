import { bignumCase, expanderCase, studiesOf } from '../cases/bignum.ts';
import { cipherCases } from '../cases/cipher.ts';
import { quadCase } from '../cases/quad.ts';
import { ourBackend } from '../contenders.ts';
import { EXPANDED_IDS, PAPER_BITS, PAPER_METHODS, PAPER_QUAD } from '../papers/rsaprg-quad.ts';
import { KiB } from '../settings.ts';
import type { Stage } from '../suite.ts';

export async function stages(): Promise<Stage[]> {
  const backend = ourBackend();
  const generators = [
    ...cipherCases(['rsaprg', PAPER_QUAD, ...EXPANDED_IDS], ['stream'], [16 * KiB], [backend]),
    ...PAPER_METHODS.map((method) => quadCase({ field: 2, n: 160 }, { backend, method })),
    expanderCase(backend),
  ];
  const studies = PAPER_BITS.map((bits, index) => ({
    title: `${bits.toLocaleString('en')} bits`,
    cases: [...(index === 0 ? studiesOf('multiply') : []), ...studiesOf('reduce'), ...studiesOf('power')].map(
      (study) => bignumCase(study, bits, backend),
    ),
  }));
  return [{ title: 'The generators', cases: generators }, ...studies];
}
