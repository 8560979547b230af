import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** The built command, which `npm test` builds first. */
export const CLI = join(import.meta.dirname, '../../dist/cli/main.js');

export function cipherbench(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    maxBuffer: 2 ** 26,
    ...options,
  });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** A folder that lasts for the calling test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'cipherbench-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}
