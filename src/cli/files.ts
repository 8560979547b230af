import {
  accessSync,
  constants,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { CipherbenchError, messageOf } from '../runtime/errors.ts';

/** Refuses a path now, not after a long run. `-` is standard output. */
export function checkWritable(path: string): void {
  if (path === '-') return;
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new CipherbenchError('bad-value', `Cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Replaces a file whole or not at all. */
export function writeOutput(path: string, text: string): void {
  if (path === '-') {
    process.stdout.write(text);
    return;
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device must be written to, not replaced.
  if (existing && !existing.isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: existing?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
