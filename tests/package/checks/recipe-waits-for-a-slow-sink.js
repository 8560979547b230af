// Runs the Node recipe of docs/sealing.md on 600 MiB, into a pipe that is read more slowly than it can seal.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { createReadStream, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { MIB } from './support.js';

const LENGTH = 600 * MIB;
const page = readFileSync(join(process.argv[2], 'docs/sealing.md'), 'utf8');
const [, recipe] = /^In Node.*?```js\n(.*?)^```/ms.exec(page);

const folder = mkdtempSync('recipe-');
try {
  const withoutSample = recipe.replace(/^writeFileSync.*$/m, '');
  writeFileSync(join(folder, 'recipe.js'), `${withoutSample}\nconsole.log(process.resourceUsage().maxRSS);`);
  writeFileSync(join(folder, 'notes.txt'), '');
  truncateSync(join(folder, 'notes.txt'), LENGTH);
  execFileSync('mkfifo', [join(folder, 'notes.txt.sealed')]);

  const running = promisify(execFile)(process.execPath, ['recipe.js'], { cwd: folder });
  let received = 0;
  for await (const piece of createReadStream(join(folder, 'notes.txt.sealed'))) {
    // A recipe that ignores backpressure reads the whole file during this wait.
    if (received === 0) await setTimeout(3000);
    received += piece.length;
  }
  const peakBytes = 1024 * Number((await running).stdout);
  assert.equal(received, 24 + LENGTH + 17 * (LENGTH / 65536 + 1));
  assert(peakBytes < 200 * MIB, `The recipe held ${peakBytes} bytes`);
} finally {
  rmSync(folder, { recursive: true });
}
