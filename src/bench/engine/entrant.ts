// A row that is ready to take its turns.
import { rowKey } from '../report/schema.ts';
import type { Clock } from './clock.ts';
import { Sampler } from './sampler.ts';
import type { Settling } from './settling.ts';
import { type Case, type Context, DOUBT, refuseSlowCall, SLOW_CALL_MS, type Subject } from './suite.ts';

export interface Entrant {
  row: Case;
  key: string;
  subject: Subject;
  sampler: Sampler;
  settling: Settling;
  verifyMs: number;
}

export const LONG_CALL_MS = 100;

/** A long call evens out much of the noise by itself, so it needs fewer samples. */
export const fewestOf = ({ sampler }: Entrant, samples: number): number =>
  sampler.callMs > LONG_CALL_MS ? Math.ceil(samples / 2) : samples;

/** Checks a prepared row, and finds roughly how long a call takes. Throws if it is wrong or too slow. */
export async function enter(
  settling: Settling,
  subject: Subject,
  clock: Clock,
  { settings }: Context,
): Promise<Entrant> {
  const before = clock.now();
  await subject.verify();
  const verifyMs = clock.now() - before;
  const sampler = new Sampler(clock, subject);
  await sampler.start();
  refuseSlowCall(sampler.callMs, settings, DOUBT * SLOW_CALL_MS);
  if (sampler.callMs > SLOW_CALL_MS && !settings.long) await sampler.tryAgain();
  refuseSlowCall(sampler.callMs, settings);
  const { row } = settling;
  return { row, key: rowKey(row), subject, sampler, settling, verifyMs };
}
