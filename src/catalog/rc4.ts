import { rc4Info } from '../info/rc4.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../research/rc4.ts'),
  () => import('../generated/scalar/research/rc4.ts'),
);

export const rc4Family: Family<CipherEntry> = {
  listed: [
    {
      info: rc4Info,
      kernel: 'rc4',
      load: async (build) => (await load(build)).rc4,
      reference: async () => (await import('../reference/rc4.ts')).rc4,
    },
  ],
  quick: ['rc4'],
};
