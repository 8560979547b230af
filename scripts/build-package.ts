// Builds the package into dist/, and leaves dist/site alone. It needs no C compiler: the modules are committed.
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import './generate.ts';

const ROOT = join(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');
const BUILT = join(ROOT, 'wasm/built');

/** Returns the compiler's exit code. It writes its output even if there are type errors. */
function compile(output: string): number {
  const tsc = join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');
  const project = join(ROOT, 'tsconfig.build.json');
  return (
    spawnSync(process.execPath, [tsc, '-p', project, '--outDir', output], { stdio: 'inherit' }).status ?? 1
  );
}

/** Cloudflare Workers refuse to compile bytes, but give a compiled module for an imported `.wasm` file. */
function writeWorkerdModules(output: string): void {
  for (const file of readdirSync(BUILT)) {
    const [name, build] = file.split('.');
    const folder = join(output, 'workerd', build);
    mkdirSync(folder, { recursive: true });
    copyFileSync(join(BUILT, file), join(folder, file));
    writeFileSync(
      join(folder, `${name}.js`),
      `import module from './${file}';\nexport default { build: '${build}', base64: '', module };\n`,
    );
  }
}

/** Swaps the new build in, so that programs that run from dist/ are without it only for a moment. */
function replaceDist(output: string): void {
  mkdirSync(DIST, { recursive: true });
  for (const name of readdirSync(DIST)) if (name !== 'site') rmSync(join(DIST, name), { recursive: true });
  for (const name of readdirSync(output)) renameSync(join(output, name), join(DIST, name));
  rmSync(output, { recursive: true });
}

const staging = join(ROOT, `.cache/package-${process.pid}`);
process.exitCode = compile(staging);
writeWorkerdModules(staging);
replaceDist(staging);
const { bin } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
chmodSync(join(ROOT, bin.cipherbench), 0o755);
