import { vi } from 'vitest';
import { randomnessTasks } from '../../src/workers/randomness-tasks.ts';

export const never = new Promise(() => {});

/** Stands in for a worker. */
export const fakeSpawn = (test = randomnessTasks.test, crashed = never) =>
  vi.fn(() => ({ tasks: { randomness: { test } }, crashed, terminate: vi.fn() }));
