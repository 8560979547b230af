import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { NPM_FLAGS, run } from '../programs.ts';

const { app, source } = inject('installed');

test('installs from a git URL with no compiler, and benchmarks there', async () => {
  const folder = join(app, '../from-git');
  const bin = join(folder, 'bin');
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  // The shell tools are for git's own scripts.
  for (const name of ['node', 'npm', 'npx', 'git', 'sh', 'basename', 'sed', 'uname']) {
    symlinkSync(
      process.env.PATH.split(delimiter)
        .map((each) => join(each, name))
        .find(existsSync),
      join(bin, name),
    );
  }
  await run('npm', ['install', ...NPM_FLAGS, `git+${pathToFileURL(source)}`], folder, { PATH: bin });

  const options = [
    '--algorithms',
    'xchacha20-poly1305',
    '--backends',
    'wasm-simd,noble',
    '--operations',
    'encrypt',
    '--sizes',
    '1KiB',
    '--seconds',
    '1',
    '--json',
    '-',
  ];
  const { results } = JSON.parse(
    await run('npx', ['--no', '--', 'cipherbench', 'bench', ...options], folder, { PATH: bin }),
  );
  expect(results.map(({ backend, status }) => `${backend} ${status}`)).toEqual(
    expect.arrayContaining(['wasm-simd ok', 'noble ok']),
  );
});
