import { hc128Info } from '../info/hc128.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../ciphers/hc128.ts'),
  () => import('../generated/scalar/ciphers/hc128.ts'),
);

export const hc128Family: Family<CipherEntry> = {
  listed: [
    {
      info: hc128Info,
      kernel: 'hc128',
      load: async (build) => (await load(build)).hc128,
      reference: async () => (await import('../reference/hc128.ts')).hc128,
    },
  ],
  quick: ['hc128'],
};
