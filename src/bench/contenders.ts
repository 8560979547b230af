// Who can run which cipher.
import { cipherEntry, findCipher } from '../catalog/entries.ts';
import { sealInfo } from '../info/seal.ts';
import { hasSimd, hasWebAssembly } from '../runtime/kernel.ts';
import type { AlgorithmInfo, Build } from '../runtime/types.ts';
import type { Backend } from './settings.ts';

const gcmInfo = (bits: number): AlgorithmInfo => ({
  id: `aes-${bits}-gcm`,
  name: `AES-${bits}-GCM`,
  fidelity: 'standard',
  security: 'recommended',
  securityReason:
    'It keeps data secret and detects any change, as long as no nonce is repeated under one key.',
  constantTime: false,
});

/** The authenticated ciphers. For ours, `encrypt` is `seal` and `decrypt` is `open`. */
export const authenticatedLabels: AlgorithmInfo[] = [sealInfo, gcmInfo(256), gcmInfo(128)];

export const isAuthenticated = (id: string): boolean => authenticatedLabels.some((info) => info.id === id);

/** The id that a cipher's rows carry, for any of its aliases. Throws if there is no such cipher. */
export const cipherIdOf = (id: string): string => (isAuthenticated(id) ? id : cipherEntry(id).info.id);

export type WasmBackend = 'wasm-simd' | 'wasm-scalar';
export const WASM_BACKENDS: WasmBackend[] = ['wasm-simd', 'wasm-scalar'];

const PEERS: [Backend, RegExp][] = [
  ['webcrypto', /^aes-\d+-(ctr|cbc|gcm)$/],
  ['libsodium', /^x?chacha20/],
  ['noble', /^(aes-|x?chacha20)/],
];

/** The backends that have a cipher. */
export function backendsOf(id: string): Backend[] {
  const entry = isAuthenticated(id) ? undefined : cipherEntry(id);
  const ours = entry || id === sealInfo.id ? WASM_BACKENDS : [];
  const peers = PEERS.filter(([, pattern]) => pattern.test(id)).map(([backend]) => backend);
  return [...ours, ...(entry?.reference ? (['js'] as const) : []), ...peers];
}

/** The better of our builds on a device, which may be another one. */
export const ourBackendIn = ({ simd }: { simd: boolean }): WasmBackend =>
  simd ? 'wasm-simd' : 'wasm-scalar';

/** The best of our backends that this device can run. */
export function ourBackend(): WasmBackend;
export function ourBackend(id: string): Backend;
export function ourBackend(id?: string): Backend {
  return !hasWebAssembly() && id && findCipher(id)?.reference ? 'js' : ourBackendIn({ simd: hasSimd() });
}

export const buildOf = (backend: Backend): Build => (backend === 'wasm-simd' ? 'simd' : 'scalar');
