import type { Spawn } from '../../src/workers/helper.ts';
import type { Tasks } from '../../src/workers/tasks.ts';
import { connect } from './connection.ts';

/** Starts a helper worker, from the page or from another worker. */
export const spawn: Spawn = () => {
  const worker = new Worker(new URL('./helper.worker.ts', import.meta.url), { type: 'module' });
  const { api, ...lifetime } = connect<Tasks>(worker);
  return { tasks: api, ...lifetime };
};
