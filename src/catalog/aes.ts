import { aesInfo } from '../info/aes.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../ciphers/aes.ts'),
  () => import('../generated/scalar/ciphers/aes.ts'),
);

export const aesFamily: Family<CipherEntry> = {
  listed: ([128, 256] as const).flatMap((bits) =>
    (['ctr', 'cfb', 'cbc', 'ecb'] as const).map((mode) => ({
      info: aesInfo(bits, mode),
      kernel: 'aes',
      load: async (build) => (await load(build))[`aes${bits}${mode}`],
    })),
  ),
  quick: ['aes-256-ctr', 'aes-256-cbc'],
};
