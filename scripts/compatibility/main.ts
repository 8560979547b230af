// Checks the built package and site against their oldest browsers.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { linterFor } from './linter.ts';
import { type Browsers, namesOf, OLDEST } from './oldest.ts';

/** Newer APIs that the code does without. Where a file is named, only that one may use them. */
const EXCUSED: { api: RegExp; file?: RegExp; because: string }[] = [
  { api: /Symbol\.dispose/, because: 'without it, a method gets a key that nothing calls' },
  { api: /navigator\.getBattery/, because: 'it is tested for, and Endurance says so' },
  { api: /navigator\.wakeLock/, because: 'the page says that the screen may sleep' },
  { api: /navigator\.userAgentData/, because: 'without it, no model is offered as the name' },
  { api: /Uint8Array\.(fromHex|fromBase64|prototype\.toBase64)/, because: 'noble and scure test for them' },
  {
    api: /\.detached/,
    file: /\/(lib|nacl-fast)-/,
    because: 'forge and TweetNaCl.js have members of that name',
  },
  { api: /Resizable ArrayBuffer/, because: 'it is tested for, and freeing is then not timed' },
  { api: /AbortSignal\.timeout/, file: /\/gpu-cases-/, because: 'every browser with WebGPU has it' },
  { api: /(Dec|C)ompressionStream/, file: /\/share-/, because: 'a share link says what it needs' },
];

async function check(what: string, files: string[], browsers: Browsers): Promise<void> {
  const results = await linterFor(browsers).lintFiles(files);
  for (const { filePath, messages } of results)
    for (const { line, column, message } of messages) {
      if (EXCUSED.some(({ api, file }) => api.test(message) && (file?.test(filePath) ?? true))) continue;
      const code = readFileSync(filePath, 'utf8')
        .split('\n')
        [line - 1].slice(Math.max(0, column - 40), column + 60);
      console.error(`${relative('.', filePath)}:${line}:${column} ${message}\n    ${code}`);
      process.exitCode = 1;
    }
  console.log(`Checked the ${results.length} files of ${what} for ${namesOf(browsers)}.`);
}

await check('the package', ['dist/browser/**/*.js'], OLDEST.package);
await check('the page', ['dist/site/**/*.js'], OLDEST.page);
