import { type QuadSize, quadInfo } from '../../info/quad.ts';
import { gpuCaseBuilder } from '../cases/gpu.ts';
import { CLASSIC_SIZES, quadCase, quadWeight, TABLE_SIZES } from '../cases/quad.ts';
import type { Case, Context, Stage } from '../suite.ts';

export async function stages(context: Context): Promise<Stage[]> {
  const gpuCases = await gpuCaseBuilder(context);
  const stage = (size: QuadSize, cases: Case[]): Stage => ({
    title: quadInfo(size).name,
    cases,
    weight: cases.length * Math.sqrt(quadWeight(size, context)),
  });
  const [headline, ...smallFields] = CLASSIC_SIZES;
  return [
    ...TABLE_SIZES.filter(({ field }) => field === 2).map((size) =>
      stage(size, [
        quadCase(size, { method: 'classical' }),
        ...(size.n === headline.n ? [quadCase(size)] : []),
        ...gpuCases(size, [{ form: 'optimised' }, { form: 'plain' }]),
      ]),
    ),
    ...smallFields.map((size) => stage(size, [quadCase(size), ...gpuCases(size, [{ form: 'optimised' }])])),
    ...TABLE_SIZES.filter(({ field }) => field > 2).map((size) =>
      stage(size, gpuCases(size, [{ form: 'plain' }])),
    ),
  ];
}
