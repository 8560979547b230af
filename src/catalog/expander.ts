import { expandedInfo, type Passes } from '../info/expander.ts';
import { builds, type CipherEntry, type Family } from './entry.ts';
import { quadFamily } from './quad.ts';
import { rsaprgEntry } from './rsaprg.ts';

const load = builds(
  () => import('../research/expander.ts'),
  () => import('../generated/scalar/research/expander.ts'),
);

function entry(generator: CipherEntry, passes: Passes): CipherEntry {
  const { reference } = generator;
  return {
    info: expandedInfo(generator.info, passes),
    kernel: 'expander',
    load: async (build) => (await load(build)).expand(await generator.load(build), passes),
    reference:
      reference &&
      (async () => (await import('../reference/expander.ts')).referenceExpand(await reference(), passes)),
  };
}

function find(id: string): CipherEntry | undefined {
  const [, generatorId, passes] = /^([^+]+)\+w([1-9]\d*)$/.exec(id) ?? [];
  if (!generatorId) return undefined;
  const generator = generatorId === rsaprgEntry.info.id ? rsaprgEntry : quadFamily.find?.(generatorId);
  return generator && entry(generator, Number(passes) as Passes);
}

export const expanderFamily: Family<CipherEntry> = {
  listed: ['rsaprg+w1', 'rsaprg+w2', 'quad-2-160+w1', 'quad-2-160+w2'].flatMap((id) => find(id) ?? []),
  quick: ['rsaprg+w2'],
  find,
};
