// Independent streams on 1…N workers.
import { sum } from 'simple-statistics';
import type { Helper } from '../../workers/helper.ts';
import type { CipherRow } from '../cases/cipher.ts';
import { sustainedRows } from '../cases/sustained.ts';
import { coreCount } from '../environment.ts';
import { algorithmName } from '../labels.ts';
import { type Case, type Context, NotRun, type Stage, type Subject } from '../suite.ts';
import { CORES_CIPHERS } from './defaults.ts';

/** Long enough that starting and collecting the workers costs under 1%. */
const SLICE_MS = 80;

/** Every count that a phone can have, then doublings, then all. */
export function workerCounts(cores: number): number[] {
  const counts: number[] = [];
  for (let count = 1; count < cores; count = count < 8 ? count + 1 : 2 * count) counts.push(count);
  return [...counts, cores];
}

async function prepare(
  row: CipherRow,
  workers: number,
  pool: Helper[],
  { host, settings }: Context,
): Promise<Subject> {
  if (!host.spawn) throw new NotRun('unsupported', 'No workers were provided.');
  while (pool.length < workers) pool.push(host.spawn());
  const team = pool.slice(0, workers);
  const onEach = <Value>(task: (tasks: Helper['tasks']) => Promise<Value>): Promise<Value[]> =>
    Promise.all(team.map(({ tasks, crashed }) => Promise.race([task(tasks), crashed])));
  let done = 0;
  return {
    async call() {
      done += sum(await onEach(({ cores }) => cores.work(row, SLICE_MS)));
    },
    operationsDone: () => done,
    async verify() {
      const fault = (await onEach(({ cores }) => cores.verify(row, settings))).find(Boolean);
      if (!fault) return;
      const { status, reason = '' } = fault;
      throw status === 'skipped' || status === 'unsupported' ? new NotRun(status, reason) : new Error(reason);
    },
    details: { workers },
    dispose() {
      for (const helper of pool.splice(0)) helper.terminate();
    },
  };
}

export async function stages({ settings, host }: Context): Promise<Stage[]> {
  return sustainedRows(settings, CORES_CIPHERS).map((row) => {
    const pool: Helper[] = [];
    const cases = workerCounts(coreCount(host)).map(
      (workers): Case => ({
        ...row,
        operation: 'parallel',
        variant: workers === 1 ? '1 worker' : `${workers} workers`,
        prepare: (context) => prepare(row, workers, pool, context),
      }),
    );
    return { title: algorithmName(row), cases };
  });
}
