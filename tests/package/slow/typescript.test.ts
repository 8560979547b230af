import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { ENTRIES } from '../entries.ts';
import { run, TOOLS } from '../programs.ts';

const { app } = inject('installed');
const folder = join(app, 'typescript');

beforeAll(() => cpSync(join(app, 'entries.js'), join(folder, 'entries.ts')));

test.each(['commonjs', 'node16'])(
  'a CommonJS app compiles with module set to %s, and runs',
  async (module) => {
    const tsc = join(TOOLS, 'node_modules/typescript/bin/tsc');
    const webGpuTypes = join(TOOLS, 'node_modules/@webgpu/types/dist/index.d.ts');
    const options = ['--module', module, '--target', 'es2020', '--strict', '--outDir', module];
    await run(process.execPath, [tsc, ...options, '--skipDefaultLibCheck', 'main.ts', webGpuTypes], folder);
    expect(JSON.parse(await run(process.execPath, [join(module, 'main.js')], folder))).toEqual({
      entries: ENTRIES,
      text: 'hello',
      code: 'bad-type',
    });
  },
);
