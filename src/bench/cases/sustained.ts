import { backendsOf, cipherIdOf, isAuthenticated, ourBackend } from '../contenders.ts';
import { KiB, type Settings } from '../settings.ts';
import type { CipherRow } from './cipher.ts';

/**
 * The chosen ciphers in their steady state, for the suites that keep one running. Unless the settings name
 * backends, each runs on the best of our builds, or else on its first peer.
 */
export function sustainedRows({ algorithms, backends, sizes }: Settings, defaults: string[]): CipherRow[] {
  const ids = (algorithms ?? defaults).map(cipherIdOf);
  return [...new Set(ids)].flatMap((algorithm) => {
    const available = backendsOf(algorithm);
    const best = available.includes(ourBackend(algorithm)) ? ourBackend(algorithm) : available[0];
    const operation = isAuthenticated(algorithm) ? 'encrypt' : 'stream';
    return available
      .filter((backend) => (backends ?? [best]).includes(backend))
      .flatMap((backend) =>
        (sizes ?? [64 * KiB]).map((bytes): CipherRow => ({ algorithm, backend, operation, bytes })),
      );
  });
}
