import { gridStages } from '../cases/grid.ts';
import { STANDARD_SIZES } from '../settings.ts';
import type { Context, Stage } from '../suite.ts';

export async function stages({ settings }: Context): Promise<Stage[]> {
  const ids = ['xchacha20-poly1305', 'aes-256-gcm'];
  return gridStages(ids, ['encrypt', 'decrypt'], settings.sizes ?? STANDARD_SIZES, settings);
}
