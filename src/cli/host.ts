import { availableParallelism, cpus, type } from 'node:os';
import type { Host, Sodium } from '../bench/host.ts';
import { NotRun } from '../bench/suite.ts';
import { spawn } from './spawn.ts';

async function loadSodium(): Promise<Sodium> {
  const { default: sodium } = await import('libsodium-wrappers-sumo').catch(() => {
    throw new NotRun('unsupported', 'Install libsodium-wrappers-sumo to race it.');
  });
  await sodium.ready;
  return sodium;
}

export const nodeHost: Host = {
  describe: () => ({
    runtime: `Node ${process.versions.node}`,
    platform: `${type()}, ${cpus()[0]?.model.trim() ?? process.arch}`,
    cores: availableParallelism(),
  }),
  loadSodium,
  spawn,
};
