import { availableParallelism, cpus, type } from 'node:os';
import type { Host, Sodium } from '../bench/host.ts';
import { NotRun } from '../bench/suite.ts';
import { messageOf } from '../runtime/errors.ts';
import { hasWebAssembly } from '../runtime/kernel.ts';
import { spawn } from './spawn.ts';

async function loadSodium(): Promise<Sodium> {
  if (!hasWebAssembly()) throw new NotRun('unsupported', 'libsodium.js needs WebAssembly.');
  const { default: sodium } = await import('libsodium-wrappers-sumo').catch((error) => {
    // A copy that is installed and does not load has failed.
    if (!messageOf(error).startsWith("Cannot find package 'libsodium-wrappers-sumo'")) throw error;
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
