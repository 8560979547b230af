import { parseQuadId, type QuadSize, quadInfo } from '../info/quad.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

export const loadQuad = builds(
  () => import('../research/quad.ts'),
  () => import('../generated/scalar/research/quad.ts'),
);

function entry(size: QuadSize): CipherEntry {
  return {
    info: quadInfo(size),
    kernel: 'quad',
    load: async (build) => (await loadQuad(build)).quad(size),
    reference: async () => (await import('../reference/quad.ts')).referenceQuad(size),
  };
}

export const quadFamily: Family<CipherEntry> = {
  listed: [
    entry({ field: 2, n: 160 }),
    entry({ field: 2, n: 256 }),
    entry({ field: 16, n: 40 }),
    entry({ field: 256, n: 20 }),
  ],
  quick: ['quad-2-160'],
  find(id) {
    const size = parseQuadId(id);
    return size && entry(size);
  },
};
