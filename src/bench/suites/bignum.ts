import { BIGNUM_BITS, BIGNUM_OPERATIONS, bignumCases, expanderCase } from '../cases/bignum.ts';
import { cipherCases } from '../cases/cipher.ts';
import { WASM_BACKENDS } from '../contenders.ts';
import { KiB } from '../settings.ts';
import type { Context, Stage } from '../suite.ts';

export async function stages({ settings }: Context): Promise<Stage[]> {
  const methods = BIGNUM_BITS.map((bits) => ({
    title: `${bits.toLocaleString('en')} bits`,
    cases: BIGNUM_OPERATIONS.flatMap((operation) => bignumCases(operation, bits, WASM_BACKENDS)),
  }));
  const generator = [
    ...cipherCases(['rsaprg', 'rsaprg+w1', 'rsaprg+w2'], ['stream'], settings.sizes ?? [16 * KiB]),
    ...([...WASM_BACKENDS, 'js'] as const).map(expanderCase),
  ];
  return [{ title: 'RSAPRG and w', cases: generator }, ...methods];
}
