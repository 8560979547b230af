import { NotRun } from './suite.ts';

/** `crypto.subtle`, which browsers give only to secure pages. A missing algorithm becomes `unsupported` too. */
export function subtle(): SubtleCrypto {
  if (!globalThis.crypto?.subtle) throw new NotRun('unsupported', 'WebCrypto needs HTTPS.');
  return crypto.subtle;
}
