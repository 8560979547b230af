import { cipherCases } from '../cases/cipher.ts';
import { nistStage } from '../cases/nist.ts';
import { ourBackend } from '../contenders.ts';
import { MAD2_KILOBYTES, MAD2_SEQUENCES } from '../papers/mad2.ts';
import { KiB } from '../settings.ts';
import type { Stage } from '../suite.ts';

export async function stages(): Promise<Stage[]> {
  const sizes = MAD2_KILOBYTES.map((kilobytes) => kilobytes * KiB);
  const cases = cipherCases(['mad2', 'hc128', 'rc4'], ['stream', 'setup'], sizes, [ourBackend()]);
  return [
    { title: 'Cycles for each byte', cases, weight: 1 },
    nistStage({ algorithm: 'mad2', sequences: MAD2_SEQUENCES }, 4),
  ];
}
