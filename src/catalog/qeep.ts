import { qeepInfo, qeepLightInfo } from '../info/qeep.ts';
import type { CipherInfo } from '../runtime/types.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';

const load = builds(
  () => import('../research/qeep.ts'),
  () => import('../generated/scalar/research/qeep.ts'),
);

function entry(info: CipherInfo, name: 'qeep' | 'qeepLight'): CipherEntry {
  return {
    info,
    kernel: 'qeep',
    load: async (build) => (await load(build))[name],
    reference: async () => (await import('../reference/qeep.ts'))[name],
  };
}

export const qeepFamily: Family<CipherEntry> = {
  listed: [entry(qeepInfo, 'qeep'), entry(qeepLightInfo, 'qeepLight')],
  quick: ['qeep', 'qeep-light'],
};
