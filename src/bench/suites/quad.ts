// QUAD's methods and their tables, and then every size. A stage holds one size, so that a phone can hold it.
import { type QuadSize, quadInfo } from '../../info/quad.ts';
import { METHODS_OF } from '../../research/quad/plan.ts';
import {
  CLASSIC_SIZES,
  quadBaselineCases,
  quadMethodCases,
  quadTablesCase,
  quadWeight,
  tableSizesFor,
} from '../cases/quad.ts';
import type { Case, Context, Stage } from '../suite.ts';

export async function stages(context: Context): Promise<Stage[]> {
  const lengths = context.settings.sizes ?? [undefined];
  const atEachLength = (build: (bytes?: number) => Case[]): Case[] =>
    lengths.flatMap((bytes) => build(bytes));
  const isClassic = (size: QuadSize): boolean =>
    CLASSIC_SIZES.some(({ field, n }) => field === size.field && n === size.n);

  const methods = CLASSIC_SIZES.flatMap((size) => [
    {
      title: `${quadInfo(size).name}, methods`,
      cases: atEachLength((bytes) => [...quadBaselineCases(size, bytes), ...quadMethodCases(size, bytes)]),
      weight: size.field === 2 ? 12 : 5,
    },
    {
      title: `${quadInfo(size).name}, tables`,
      cases: METHODS_OF[size.field].map((method) => quadTablesCase(size, method)),
      weight: 2,
    },
  ]);
  const sizes = tableSizesFor(context)
    .filter((size) => !isClassic(size))
    .map((size) => ({
      title: quadInfo(size).name,
      cases: atEachLength((bytes) => quadBaselineCases(size, bytes)),
      weight: quadWeight(size, context),
    }));
  return [...methods, ...sizes];
}
