import type { Passes } from '../info/expander.ts';
import { checkCount } from '../runtime/checks.ts';
import type { Cipher } from '../runtime/types.ts';
import { w } from './expander-kernel.ts';
import { checkGenerator, expandWith } from './expander-passes.ts';

export type { Passes };

const expanded = new WeakMap<Cipher, Map<Passes, Cipher>>();

/**
 * RSAPRG or QUAD with its keystream stretched by w, once or twice. Each pass turns 96 bytes into 512.
 * The paper does not define w: this is a stand-in built on ChaCha20, and the result is no stronger than that.
 * It takes the generator's key and nonce, and keeps its security label.
 * @example
 * import { expand } from 'cipherbench/research/expander';
 * import { rsaprg } from 'cipherbench/research/rsaprg';
 * const cipher = expand(rsaprg(), 2);
 * const key = crypto.getRandomValues(new Uint8Array(cipher.info.keyBytes));
 * const ciphertext = cipher.encrypt({ key }, new TextEncoder().encode('hello'));
 */
export function expand(generator: Cipher, passes: Passes = 1): Cipher {
  checkCount('expand', arguments, 2);
  checkGenerator(generator);
  const known = expanded.get(generator) ?? new Map<Passes, Cipher>();
  const cipher = known.get(passes) ?? expandWith(w, generator, passes);
  expanded.set(generator, known.set(passes, cipher));
  return cipher;
}
