import { DEFAULT_PARAMETERS, rsaprgInfo } from '../info/rsaprg.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../research/rsaprg.ts'),
  () => import('../generated/scalar/research/rsaprg.ts'),
);

export const rsaprgEntry: CipherEntry = {
  info: rsaprgInfo(DEFAULT_PARAMETERS),
  kernel: 'rsaprg',
  load: async (build) => (await load(build)).rsaprg(),
  reference: async () => (await import('../reference/rsaprg.ts')).referenceRsaprg(),
};

export const rsaprgFamily: Family<CipherEntry> = { listed: [rsaprgEntry], quick: ['rsaprg'] };
