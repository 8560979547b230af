// Each script in checks/ runs in a fresh Node process against the installed package, and asserts as it goes.
// Its argument is the folder of the package's source.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { run } from './programs.ts';

const { app, source } = inject('installed');
const scripts = readdirSync(join(import.meta.dirname, 'checks')).filter((file) => file !== 'support.js');

test.each(scripts)('%s', async (script) => {
  await expect(run(process.execPath, ['--expose-gc', join('checks', script), source], app)).resolves.toBe('');
});
