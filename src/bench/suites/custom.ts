import { quickCipherIds } from '../../catalog/entries.ts';
import { gridStages } from '../cases/grid.ts';
import { KiB } from '../settings.ts';
import type { Context, Stage } from '../suite.ts';

export async function stages({ settings }: Context): Promise<Stage[]> {
  const {
    algorithms = quickCipherIds,
    operations = ['encrypt', 'keygen', 'agree'],
    sizes = [64, 16 * KiB],
  } = settings;
  return gridStages(algorithms, operations, sizes, settings);
}
