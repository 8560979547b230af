import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';

export const ROOT = join(import.meta.dirname, '../..');
export const TOOLS = join(import.meta.dirname, 'tools');
export const NPM_FLAGS = ['--prefer-offline', '--no-audit', '--no-fund'];

/** Every specifier that the package offers. */
export const ENTRIES = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports)
  .filter((path) => path !== './package.json')
  .map((path) => posix.join('cipherbench', path));

export const toolProgram = (name) => join(TOOLS, 'node_modules/.bin', name);
export const toolModule = (name) => createRequire(join(TOOLS, 'package.json'))(name);

/** What `npm run` and Vitest add to the environment would change how npm and the bundlers behave. */
const plainEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local_prefix|package|lifecycle)|NODE_ENV|NODE_PATH|VITEST)/.test(name),
  ),
);

/** Returns the standard output, or throws with all of the output. */
export async function run(program, args, cwd, env = {}) {
  const options = {
    cwd,
    env: { ...plainEnvironment, NO_COLOR: '1', ...env },
    maxBuffer: 2 ** 26,
    timeout: 230_000,
  };
  try {
    return (await promisify(execFile)(program, args, options)).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
