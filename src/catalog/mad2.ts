import { mad2Info, marcInfo } from '../info/mad2.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const loadMad2 = builds(
  () => import('../research/mad2.ts'),
  () => import('../generated/scalar/research/mad2.ts'),
);

const loadMarc = builds(
  () => import('../research/marc.ts'),
  () => import('../generated/scalar/research/marc.ts'),
);

export const mad2Family: Family<CipherEntry> = {
  listed: [
    {
      info: mad2Info,
      kernel: 'mad2',
      load: async (build) => (await loadMad2(build)).mad2,
      reference: async () => (await import('../reference/mad2.ts')).mad2,
    },
    {
      info: marcInfo,
      kernel: 'marc',
      load: async (build) => (await loadMarc(build)).marc,
      reference: async () => (await import('../reference/marc.ts')).marc,
    },
  ],
  quick: ['mad2', 'marc'],
};
