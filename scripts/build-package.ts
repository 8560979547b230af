// Builds the package into dist/, and leaves dist/site alone. It needs no C compiler: the modules are committed.
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import './generate.ts';

const ROOT = join(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');
const BUILT = join(ROOT, 'wasm/built');

function clean(): void {
  mkdirSync(DIST, { recursive: true });
  for (const name of readdirSync(DIST)) if (name !== 'site') rmSync(join(DIST, name), { recursive: true });
}

/** Returns the compiler's exit code. It writes its output even if there are type errors. */
function compile(): number {
  const tsc = join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');
  const project = join(ROOT, 'tsconfig.build.json');
  return spawnSync(process.execPath, [tsc, '-p', project], { stdio: 'inherit' }).status ?? 1;
}

/** Cloudflare Workers refuse to compile bytes, but give a compiled module for an imported `.wasm` file. */
function writeWorkerdModules(): void {
  for (const file of readdirSync(BUILT)) {
    const [name, build] = file.split('.');
    const folder = join(DIST, 'workerd', build);
    mkdirSync(folder, { recursive: true });
    copyFileSync(join(BUILT, file), join(folder, file));
    writeFileSync(
      join(folder, `${name}.js`),
      `import module from './${file}';\nexport default { build: '${build}', base64: '', module };\n`,
    );
  }
}

clean();
process.exitCode = compile();
writeWorkerdModules();
const { bin } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
chmodSync(join(ROOT, bin.cipherbench), 0o755);
