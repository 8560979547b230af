// Writes src/generated/: the inlined modules, the scalar mirror of their users, and the known answers.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const SOURCE = join(ROOT, 'src');
const GENERATED = join(SOURCE, 'generated');

/** The folders that `cipherbench/scalar/…` mirrors. */
const MIRRORED = ['ciphers', 'research', 'agreement', 'randomness'];

/** Maps a path below src/generated/ to its text. */
type Files = Map<string, string>;

/** The files below a folder, with forward slashes on every system. */
function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => name.replaceAll('\\', '/'))
    .sort();
}

function inlinedModules(): Files {
  const files: Files = new Map();
  const loaders: string[] = [];
  for (const file of filesIn(join(ROOT, 'wasm/built'), '.wasm')) {
    const [name, build] = file.split('.');
    const base64 = readFileSync(join(ROOT, 'wasm/built', file), 'base64');
    files.set(
      `wasm/${build}/${name}.ts`,
      `import type { KernelSource } from '../../../runtime/kernel.ts';
const source: KernelSource = { build: '${build}', base64: '${base64}' };
export default source;\n`,
    );
    loaders.push(`  '${build}/${name}': () => import('#wasm/${build}/${name}'),\n`);
  }
  return files.set(
    'kernels.ts',
    `import type { KernelSource } from '../runtime/kernel.ts';
export const kernelSources: Record<string, () => Promise<{ default: KernelSource }>> = {\n${loaders.join('')}};\n`,
  );
}

const RELATIVE_IMPORT = /(?<=from '|import\(')\.[^']+(?=')/g;

/** Copies each file that reaches a SIMD module, and points the copy at the scalar one. */
function scalarMirror(): Files {
  const paths = filesIn(SOURCE, '.ts').filter((path) => MIRRORED.includes(path.split('/')[0]));
  const texts = new Map(paths.map((path) => [path, readFileSync(join(SOURCE, path), 'utf8')]));
  const targetOf = (path: string, specifier: string): string => posix.join(posix.dirname(path), specifier);
  const importsOf = (path: string, text: string): string[] =>
    (text.match(RELATIVE_IMPORT) ?? []).map((specifier) => targetOf(path, specifier));

  const mirrored = new Set(paths.filter((path) => texts.get(path)?.includes("'#wasm/simd/")));
  for (const reached of mirrored) {
    for (const [path, text] of texts) if (importsOf(path, text).includes(reached)) mirrored.add(path);
  }

  const files: Files = new Map();
  for (const [path, text] of texts) {
    if (!mirrored.has(path)) continue;
    const copy = text
      .replaceAll("'#wasm/simd/", "'#wasm/scalar/")
      .replace(RELATIVE_IMPORT, (specifier) =>
        mirrored.has(targetOf(path, specifier))
          ? specifier
          : posix.relative(posix.dirname(`generated/scalar/${path}`), targetOf(path, specifier)),
      );
    files.set(`scalar/${path}`, copy);
  }
  return files;
}

/** The first case for each id in tests/vectors/, which the benchmark checks on the device. */
function knownAnswers(): Files {
  const answers: Record<string, object> = {};
  for (const file of filesIn(join(ROOT, 'tests/vectors'), '.json')) {
    const { cases } = JSON.parse(readFileSync(join(ROOT, 'tests/vectors', file), 'utf8'));
    for (const { id, head: _, ...answer } of cases) answers[id] ??= answer;
  }
  const text = `export const knownAnswers: Record<string, unknown> = ${JSON.stringify(answers, null, 1)};\n`;
  return new Map([['known-answers.ts', text]]);
}

/** Reports carry this, so that a comparison can tell when the kernels differ. */
function buildId(modules: Files): Files {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const digest = createHash('sha256')
    .update([...modules.values()].join(''))
    .digest('hex');
  const text = `export const version = '${version}';\nexport const buildId = '${version}+${digest.slice(0, 8)}';\n`;
  return new Map([['build.ts', text]]);
}

const modules = inlinedModules();
const files: Files = new Map([...modules, ...buildId(modules), ...scalarMirror(), ...knownAnswers()]);
for (const [path, body] of files) {
  const file = join(GENERATED, path);
  const text = `// Written by scripts/generate.ts.\n${body}`;
  mkdirSync(dirname(file), { recursive: true });
  // Untouched files keep watchers and caches quiet.
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}
for (const path of filesIn(GENERATED, '.ts')) if (!files.has(path)) rmSync(join(GENERATED, path));
