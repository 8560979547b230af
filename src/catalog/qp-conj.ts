import { qpConjInfo } from '../info/qp-conj.ts';
import { dimensionOf, QP_DIMENSIONS } from '../info/qp-dyn.ts';
import { type AgreementEntry, builds, type Family } from './entry.ts';

const load = builds(
  () => import('../research/qp-conj.ts'),
  () => import('../generated/scalar/research/qp-conj.ts'),
);

function entry(d: number): AgreementEntry {
  return {
    info: qpConjInfo(d),
    kernel: 'qp-conj',
    load: async (build) => (await load(build)).qpConj({ d }),
    reference: async () => (await import('../reference/qp-conj.ts')).referenceQpConj(d),
  };
}

export const qpConjFamily: Family<AgreementEntry> = {
  listed: QP_DIMENSIONS.map(entry),
  find(id) {
    const d = dimensionOf('qp-conj', id);
    return d === undefined ? undefined : entry(d);
  },
};
