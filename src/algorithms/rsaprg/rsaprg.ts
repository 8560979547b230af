import { checkTablesBuilt, toLittleEndian } from '../../runtime/bignum.ts';
import { checkCount } from '../../runtime/checks.ts';
import { type CipherExports, CipherInstance } from '../../runtime/cipher-instance.ts';
import { withHeap } from '../../runtime/heap.ts';
import { Kernel, type KernelSource, kept } from '../../runtime/kernel.ts';
import { kernelCipher } from '../../runtime/kernel-cipher.ts';
import type { Cipher } from '../../runtime/types.ts';
import {
  DEFAULT_PARAMETERS,
  type RsaprgParameters,
  resolveParameters,
  rsaprgInfo,
  weakKeyError,
} from './info.ts';

interface RsaprgExports extends CipherExports {
  configure(modulusBytes: number, exponent: number, bitsPerIteration: number): number;
  isWeak(): number;
  usedStateBytes(): number;
}

/** The most that wasm/bignum/modulus.c takes for each byte of the modulus. */
const TABLE_BYTES_PER_BYTE = 400;

function create(source: KernelSource, parameters: RsaprgParameters): Cipher {
  const { modulus, exponent, bitsPerIteration } = parameters;
  const info = rsaprgInfo(parameters);
  const bytes = info.keyBytes;
  const sized = withHeap(source, info.id, TABLE_BYTES_PER_BYTE * bytes);
  const kernel = new Kernel(sized, (exports: CipherExports) => {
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

export const rsaprgOn = (source: KernelSource) =>
  function rsaprg(parameters: Partial<RsaprgParameters> = {}): Cipher {
    checkCount('rsaprg', arguments, 1);
    const resolved = resolveParameters(parameters);
    const make = (): Cipher => create(source, resolved);
    return resolved === DEFAULT_PARAMETERS ? kept(source, '', make) : make();
  };
