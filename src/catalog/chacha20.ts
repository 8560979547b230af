import { chacha20Info, xchacha20Info } from '../info/chacha20.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../ciphers/chacha20.ts'),
  () => import('../generated/scalar/ciphers/chacha20.ts'),
);

export const chacha20Family: Family<CipherEntry> = {
  listed: [
    { info: chacha20Info, kernel: 'chacha20', load: async (build) => (await load(build)).chacha20 },
    { info: xchacha20Info, kernel: 'chacha20', load: async (build) => (await load(build)).xchacha20 },
  ],
  quick: ['chacha20'],
};
