import { type DhGroup, dh768Group, dh1024Group, dh2048Group } from '../info/dh.ts';
import { type AgreementEntry, builds, type Family } from './entry.ts';

const load = builds(
  () => import('../agreement/dh.ts'),
  () => import('../generated/scalar/agreement/dh.ts'),
);

function entry(name: 'dh768' | 'dh1024' | 'dh2048', group: DhGroup): AgreementEntry {
  return {
    info: group.info,
    kernel: 'dh',
    load: async (build) => (await load(build))[name],
    reference: async () => (await import('../reference/dh.ts')).referenceDh(group),
  };
}

export const dhFamily: Family<AgreementEntry> = {
  listed: [entry('dh768', dh768Group), entry('dh1024', dh1024Group), entry('dh2048', dh2048Group)],
  quick: ['dh-2048'],
};
