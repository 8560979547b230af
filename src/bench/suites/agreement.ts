import type { Context, Stage } from '../suite.ts';

export async function stages(_context: Context): Promise<Stage[]> {
  return [];
}
