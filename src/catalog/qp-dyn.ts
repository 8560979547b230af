import { dimensionOf, QP_DIMENSIONS, qpDynInfo } from '../info/qp-dyn.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../research/qp-dyn.ts'),
  () => import('../generated/scalar/research/qp-dyn.ts'),
);

function entry(d: number): CipherEntry {
  return {
    info: qpDynInfo(d),
    kernel: 'qp-dyn',
    load: async (build) => (await load(build)).qpDyn({ d }),
    reference: async () => (await import('../reference/qp-dyn.ts')).referenceQpDyn(d),
  };
}

export const qpDynFamily: Family<CipherEntry> = {
  listed: QP_DIMENSIONS.map(entry),
  quick: ['qp-dyn-5'],
  find(id) {
    const d = dimensionOf('qp-dyn', id);
    return d === undefined ? undefined : entry(d);
  },
};
