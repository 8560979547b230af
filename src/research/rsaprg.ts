import source from '#wasm/simd/rsaprg';
import {
  DEFAULT_PARAMETERS,
  type RsaprgParameters,
  resolveParameters,
  rsaprgInfo,
  weakKeyError,
} from '../info/rsaprg.ts';
import { checkCount } from '../runtime/checks.ts';
import { type CipherExports, CipherInstance } from '../runtime/cipher-instance.ts';
import { Kernel } from '../runtime/kernel.ts';
import { kernelCipher } from '../runtime/kernel-cipher.ts';
import type { Cipher } from '../runtime/types.ts';
import { checkTablesBuilt, toLittleEndian } from './bignum.ts';

export { generateModulus, type ModulusOptions, type ModulusProgress } from './rsaprg-modulus.ts';
export type { RsaprgParameters };

interface RsaprgExports extends CipherExports {
  configure(modulusBytes: number, exponent: number, bitsPerIteration: number): number;
  isWeak(): number;
  usedStateBytes(): number;
}

function create(parameters: RsaprgParameters): Cipher {
  const { modulus, exponent, bitsPerIteration } = parameters;
  const info = rsaprgInfo(parameters);
  const bytes = info.keyBytes;
  const kernel = new Kernel(source, (exports: CipherExports) => {
    const wasm = exports as RsaprgExports;
    new Uint8Array(wasm.memory.buffer).set(toLittleEndian(modulus, bytes), wasm.window());
    checkTablesBuilt(info.id, bytes, wasm.configure(bytes, exponent, bitsPerIteration));
    wasm.wipe(bytes);
    return new CipherInstance({
      ...wasm,
      stateBytes: wasm.usedStateBytes,
      setup(...sizes) {
        wasm.setup(...sizes);
        if (wasm.isWeak()) throw weakKeyError(info);
      },
    });
  });
  // Looking further ahead would make a short update pay for several iterations.
  return kernelCipher(info, kernel, { step: 1, lookahead: bitsPerIteration >> 3 });
}

let standard: Cipher | undefined;

/**
 * RSAPRG, a research generator that outputs the low r bits of each x = xᵉ mod N. It is unreviewed, and has no
 * authentication. The default has a 6,144-bit N, e = 9 and r = 2,196.
 * Key: as long as N, so 768 bytes by default. No nonce: each message needs a new key. At most 512 MiB for one.
 * @example
 * import { rsaprg } from 'cipherbench/research/rsaprg';
 * const cipher = rsaprg();
 * const key = crypto.getRandomValues(new Uint8Array(cipher.info.keyBytes));
 * const ciphertext = cipher.encrypt({ key }, new TextEncoder().encode('hello'));
 */
export function rsaprg(parameters: Partial<RsaprgParameters> = {}): Cipher {
  checkCount('rsaprg', arguments, 1);
  const resolved = resolveParameters(parameters);
  if (resolved !== DEFAULT_PARAMETERS) return create(resolved);
  standard ??= create(resolved);
  return standard;
}
