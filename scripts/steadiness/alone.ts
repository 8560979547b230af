// Each row in long loops, each in a worker of its own, with no rival, no turns and no correction.
import { median } from 'simple-statistics';
import type { Row } from '../../src/bench/report/index.ts';
import type { Tasks } from '../../src/bench/workers/tasks.ts';
import type { Spawn } from '../../src/runtime/workers.ts';
import { engineSpawn } from '../engines/host.ts';

/** A browser that has just started is busy for a while. */
const SETTLE_MS = 3000;
const WARM_UP_MS = 400;
const LOOP_MS = 800;
/** A single loop is often a tenth out. */
const LOOPS = 3;

async function loop(spawn: Spawn<Tasks>, row: Row): Promise<number> {
  const { tasks, terminate } = spawn();
  const fault = await tasks.cores.verify(row, { suite: 'custom' });
  if (fault) throw new Error(fault.reason);
  await tasks.cores.work(row, WARM_UP_MS);
  const start = performance.now();
  const calls = await tasks.cores.work(row, LOOP_MS);
  const ns = (1e6 * (performance.now() - start)) / calls;
  terminate();
  return ns;
}

/** Nanoseconds for a call of each. */
export default async function alone(rows: Row[]): Promise<number[]> {
  const spawn = await engineSpawn();
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const times = rows.map((): number[] => []);
  for (let round = 0; round < LOOPS; round++)
    for (const [i, row] of rows.entries()) times[i].push(await loop(spawn, row));
  return times.map((own) => median(own));
}
