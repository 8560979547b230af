import { ecdhInfo, KOBLITZ_DEGREES } from '../info/ecdh.ts';
import { type AgreementEntry, builds, type Family } from './entry.ts';

const load = builds(
  () => import('../agreement/ecdh.ts'),
  () => import('../generated/scalar/agreement/ecdh.ts'),
);

export const ecdhFamily: Family<AgreementEntry> = {
  listed: KOBLITZ_DEGREES.map((degree) => ({
    info: ecdhInfo(degree),
    kernel: 'ecdh',
    load: async (build) => (await load(build))[`ecdhK${degree}`],
  })),
};
