import source from '#wasm/simd/qp-dyn';
import { qpDynInfo } from '../info/qp-dyn.ts';
import { checkCount, checkOptions } from '../runtime/checks.ts';
import { cipherKernel } from '../runtime/cipher-instance.ts';
import { kernelCipher } from '../runtime/kernel-cipher.ts';
import type { Cipher } from '../runtime/types.ts';

export { isStrongKey, repairKey } from './qp-dyn/strong-key.ts';

/** Which QP-DYN. */
export interface QpDynOptions {
  /** The size of its matrices, from 3 to 12. */
  d: number;
}

const kernel = cipherKernel(source);
const ciphers: Cipher[] = [];

/**
 * QP-DYN, a research stream cipher without authentication. It is a reconstruction, and not compatible with the
 * vendor's product. Key: 4d² bytes. Nonce: 12 bytes, never repeated under one key. The same d gives the same object.
 * @example
 * import { qpDyn } from 'cipherbench/research/qp-dyn';
 * const key = crypto.getRandomValues(new Uint8Array(100));
 * const nonce = crypto.getRandomValues(new Uint8Array(12));
 * const ciphertext = qpDyn({ d: 5 }).encrypt({ key, nonce }, new TextEncoder().encode('hello'));
 */
export function qpDyn(options: QpDynOptions): Cipher {
  checkCount('qp-dyn', arguments, 1);
  checkOptions('qp-dyn', ['d'], options);
  const { d } = options;
  const info = qpDynInfo(d);
  ciphers[d] ??= kernelCipher(info, kernel, { variant: d, step: 16, lookahead: 512 });
  return ciphers[d];
}
