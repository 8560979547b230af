import { agreementEntries } from '../../catalog/entries.ts';
import { agreementLabels } from '../agreement-labels.ts';
import { withSearchesLast } from '../cases/agreement/stages.ts';
import { agreementCases } from '../cases/agreement.ts';
import type { Backend } from '../settings.ts';
import type { Case, Context, Stage } from '../suite.ts';

/** If time runs short, it is the slower ways of doing the same thing that go. */
const ORDER: Backend[] = ['webcrypto', 'wasm-simd', 'noble', 'wasm-scalar', 'js'];

export async function stages({ settings }: Context): Promise<Stage[]> {
  const ids = [...agreementLabels, ...agreementEntries.map(({ info }) => info)].map(({ id }) => id);
  const rank = ({ backend }: Case): number => ORDER.indexOf(backend);
  const cases = agreementCases(ids).sort((a, b) => rank(a) - rank(b));
  const preview = agreementCases(['x25519', 'qp-conj-5']).filter((row) => rank(row) < 2);
  return withSearchesLast(
    [
      { title: 'A first look', cases: preview, preview: true },
      { title: 'Key agreement', cases },
    ],
    settings,
  );
}
