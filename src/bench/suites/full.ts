import { GRID_OPERATIONS, gridStages } from '../cases/grid.ts';
import { choosableAlgorithms } from '../labels.ts';
import { STANDARD_SIZES } from '../settings.ts';
import type { Context, Stage } from '../suite.ts';

export async function stages({ settings }: Context): Promise<Stage[]> {
  const {
    algorithms = choosableAlgorithms.map(({ id }) => id),
    operations = GRID_OPERATIONS,
    sizes = STANDARD_SIZES,
  } = settings;
  return gridStages(algorithms, operations, sizes, settings);
}
