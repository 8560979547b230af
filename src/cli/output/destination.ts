// Where an output's name really leads, past links and the names of open descriptors.
import { type BigIntStats, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { STDERR, STDOUT } from './descriptor.ts';

export type Destination = {
  /** Equal for any two names of one file. Absent for a terminal or the like, where nothing is overwritten. */
  identity?: string;
} & (
  | { type: 'descriptor'; descriptor: number }
  /** A pipe, a device or another program's descriptor, which is added to. */
  | { type: 'stream'; path: string }
  /** A regular file, which is replaced whole. */
  | { type: 'file'; path: string; existing?: BigIntStats }
);

const DESCRIPTOR_PATH = /^\/(?:dev|proc\/\d+(?:\/task\/\d+)?)\/fd\/(\d+)$/;

function statsOf(file: string | number): BigIntStats | undefined {
  return typeof file === 'number'
    ? fstatSync(file, { bigint: true })
    : statSync(file, { bigint: true, throwIfNoEntry: false });
}

function identityIn(stats: BigIntStats | undefined): string | undefined {
  return stats && !stats.isCharacterDevice() && !stats.isSocket() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The identity of an existing file, by its name or descriptor. */
export const identityOf = (file: string | number): string | undefined => identityIn(statsOf(file));

/** Unlike `realpath`, it follows a link whose target is yet to be made, and stops at a descriptor. */
function followLinks(path: string): string {
  const folder = realpathSync.native(dirname(path));
  const full = join(folder, basename(path));
  const isLink = !DESCRIPTOR_PATH.test(full) && lstatSync(full, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(folder, readlinkSync(full))) : full;
}

/** Which of this process's descriptors a name stands for: `/dev/stdout`, or the file that a shell has put there. */
function descriptorOf(path: string, identity?: string): number | undefined {
  const [, number] = DESCRIPTOR_PATH.exec(path) ?? [];
  if (number !== undefined && path === followLinks(`/dev/fd/${number}`)) return Number(number);
  return [STDOUT, STDERR].find((descriptor) => identity && identityOf(descriptor) === identity);
}

/** `-` is standard output. Throws the reason if the name can lead to no file. */
export function destinationOf(name: string): Destination {
  if (name === '-') return { type: 'descriptor', descriptor: STDOUT, identity: identityOf(STDOUT) };
  if (name.trim() === '') throw new Error('its name is empty');
  if (name.startsWith('-'))
    throw new Error(`it looks like an option. For a file of that name, write ./${name}`);
  // This also refuses a circle of links.
  const existing = statsOf(name);
  if (existing?.isDirectory() || name.endsWith('/') || name.endsWith(sep)) throw new Error('it is a folder');
  const path = followLinks(name);
  if (!existing) return { type: 'file', path, identity: path };
  const identity = identityIn(existing);
  const descriptor = descriptorOf(path, identity);
  if (descriptor !== undefined) return { type: 'descriptor', descriptor, identity };
  const isReplaced = existing.isFile() && !DESCRIPTOR_PATH.test(path);
  return isReplaced ? { type: 'file', path, existing, identity } : { type: 'stream', path, identity };
}
