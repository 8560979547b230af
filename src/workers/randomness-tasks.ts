import { transfer } from 'comlink';
import { builds } from '../catalog/entry.ts';
import { FIPS_BLOCK_BITS } from '../randomness/fips.ts';
import { generate } from '../randomness/lab/sources.ts';
import type { Job, JobFault, JobResult } from '../randomness/lab/types.ts';
import { LEMPEL_ZIV_BITS } from '../randomness/lempel-ziv.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { hasSimd } from '../runtime/kernel.ts';

const load = builds(
  () => import('../randomness/index.ts'),
  () => import('../generated/scalar/randomness/index.ts'),
);

async function test({ input, bits, parameters }: Job): Promise<JobResult> {
  const { preload, sp80022, lempelZiv, fips1402 } = await load(hasSimd() ? 'simd' : 'scalar');
  await preload();
  const bytes =
    'source' in input ? await generate(input.source, input.seed, input.index, Math.ceil(bits / 8)) : input;
  return {
    bytes,
    results: sp80022(bytes, { ...parameters, bits }),
    lempelZiv: bits >= LEMPEL_ZIV_BITS ? lempelZiv(bytes) : undefined,
    fips: bits >= FIPS_BLOCK_BITS ? fips1402(bytes.subarray(0, Math.floor(bits / 8))) : undefined,
  };
}

export const randomnessTasks = {
  /** Makes one sequence, unless it is given, and runs every test that it is long enough for. */
  async test(job: Job): Promise<JobResult | JobFault> {
    try {
      const result = await test(job);
      return transfer(result, [result.bytes.buffer]);
    } catch (error) {
      if (error instanceof CipherbenchError) return { code: error.code, message: error.message };
      throw error;
    }
  },
};
