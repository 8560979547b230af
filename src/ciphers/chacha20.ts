import source from '#wasm/simd/chacha20';
import { chacha20Info, xchacha20Info } from '../info/chacha20.ts';
import { cipherKernel } from '../runtime/cipher-instance.ts';
import { type KernelMode, kernelCipher } from '../runtime/kernel-cipher.ts';
import type { Cipher } from '../runtime/types.ts';

const kernel = cipherKernel(source);
const mode: KernelMode = { step: 64, lookahead: 512 };

/**
 * ChaCha20 (RFC 8439), without authentication. Key: 32 bytes. Nonce: 12 bytes, never repeated under one key.
 * At most 256 GiB for one key and nonce.
 * @example
 * import { chacha20 } from 'cipherbench/chacha20';
 * const key = crypto.getRandomValues(new Uint8Array(32));
 * const nonce = crypto.getRandomValues(new Uint8Array(12));
 * const ciphertext = chacha20.encrypt({ key, nonce }, new TextEncoder().encode('hello'));
 */
export const chacha20: Cipher = /* @__PURE__ */ kernelCipher(chacha20Info, kernel, mode);

/**
 * XChaCha20, without authentication. Key: 32 bytes. Nonce: 24 bytes, which is long enough to draw at random.
 * At most 256 GiB for one key and nonce.
 * @example
 * import { xchacha20 } from 'cipherbench/chacha20';
 * const key = crypto.getRandomValues(new Uint8Array(32));
 * const nonce = crypto.getRandomValues(new Uint8Array(24));
 * const ciphertext = xchacha20.encrypt({ key, nonce }, new TextEncoder().encode('hello'));
 */
export const xchacha20: Cipher = /* @__PURE__ */ kernelCipher(xchacha20Info, kernel, mode);
