// Names and labels of whatever a report can hold. They come from here, never from the report.
import { agreementEntries, cipherEntries, findAgreement, findCipher } from '../catalog/entries.ts';
import type { AlgorithmInfo } from '../runtime/types.ts';
import { agreementLabels } from './agreement-labels.ts';
import { authenticatedLabels } from './contenders.ts';
import type { Row } from './report.ts';
import type { Backend } from './settings.ts';

export const BACKEND_NAMES: Record<Backend, string> = {
  'wasm-simd': 'Wasm SIMD',
  'wasm-scalar': 'Wasm scalar',
  js: 'TypeScript',
  webcrypto: 'WebCrypto',
  noble: 'noble',
  libsodium: 'libsodium.js',
  webgpu: 'WebGPU',
};

/** Parts of an algorithm that a suite times alone. They have no security of their own. */
const PART_NAMES = new Map([
  ['bignum', 'Big numbers'],
  ['w', 'The expander w'],
]);

/** What the `custom` suite offers. */
export const choosableAlgorithms: AlgorithmInfo[] = [
  ...authenticatedLabels,
  ...[...cipherEntries, ...agreementEntries].map(({ info }) => info),
  ...agreementLabels,
];

export function labelOf(id: string): AlgorithmInfo | undefined {
  try {
    return choosableAlgorithms.find((info) => info.id === id) ?? (findCipher(id) ?? findAgreement(id))?.info;
  } catch {
    // An imported report can name parameters that the catalog refuses.
    return undefined;
  }
}

/** The id that an alias such as `quad` stands for. */
export const canonicalId = (id: string): string => labelOf(id)?.id ?? id;

export function algorithmName({ algorithm, variant }: Pick<Row, 'algorithm' | 'variant'>): string {
  const name = labelOf(algorithm)?.name ?? PART_NAMES.get(algorithm) ?? algorithm;
  return variant ? `${name} (${variant})` : name;
}

export function rowName(row: Pick<Row, 'algorithm' | 'backend' | 'variant'>): string {
  return `${algorithmName(row)} · ${BACKEND_NAMES[row.backend]}`;
}
