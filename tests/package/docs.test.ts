import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { run, TOOLS, toolModule } from './programs.ts';

const ts = toolModule('typescript');
const { app, source } = inject('installed');

// An app for the browser: it has no types for Node, and checks ours.
const entriesFile = join(app, 'typed-entries.ts');
writeFileSync(entriesFile, readFileSync(join(app, 'entries.js')));
const webGpuTypes = join(TOOLS, 'node_modules/@webgpu/types/dist/index.d.ts');
const program = ts.createProgram([entriesFile, webGpuTypes], {
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  types: [],
});
const checker = program.getTypeChecker();

/** Each export once, under the first entry point that has it. */
function publicExports() {
  const names = new Map();
  for (const { moduleSpecifier } of program
    .getSourceFile(entriesFile)
    .statements.filter(ts.isImportDeclaration)) {
    if (moduleSpecifier.text.includes('/scalar')) continue;
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier))) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (!names.has(symbol)) names.set(symbol, `${exported.name} from ${moduleSpecifier.text}`);
    }
  }
  return Array.from(names, ([symbol, name]) => ({
    name,
    isValue: (symbol.flags & ts.SymbolFlags.Value) !== 0,
    description: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
    examples: symbol
      .getJsDocTags(checker)
      .filter((tag) => tag.name === 'example')
      .map((tag) => ts.displayPartsToString(tag.text)),
  }));
}

function markdownExamples() {
  const docs = readdirSync(join(source, 'docs'), { recursive: true }).map((file) => join('docs', file));
  const pages = [...readdirSync(source), ...docs].filter((file) => file.endsWith('.md'));
  return pages.flatMap((page) =>
    Array.from(
      readFileSync(join(source, page), 'utf8').matchAll(/^ *```js\n(.*?)^ *```/gms),
      ([, code], i) => [`${page}, block ${i + 1}`, code],
    ),
  );
}

const exported = publicExports();

test('the types compile in a strict app that has no types for Node', () => {
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => app, getNewLine: () => '\n' };
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe('');
});

test('every export has a description, and every value an example', () => {
  expect(exported.map(({ name }) => name)).toContain('seal from cipherbench');
  const lacking = exported.filter(
    ({ isValue, description, examples }) =>
      !description || (isValue && !examples.some((code) => code.includes("from 'cipherbench"))),
  );
  expect(lacking.map(({ name }) => name)).toEqual([]);
});

describe('runs the example of', () => {
  const examples = [
    ...exported.flatMap(({ name, examples }) => examples.map((code) => [name, code])),
    ...markdownExamples(),
  ];

  test.each(examples.map(([name, code], i) => [name, code, i]))('%s', async (_, code, i) => {
    const folder = join(app, 'examples', String(i));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'example.js'), code);
    await expect(run(process.execPath, ['example.js'], folder)).resolves.toBeTypeOf('string');
  });
});
