// The servers behind `npm start` and `npm run phone`.
import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { renderUnicodeCompact } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { VITE } from './setup.ts';
import { exportedReport, useSite } from './support.ts';

const site = useSite();

async function preview(mode: string, lastWords: string) {
  const options = ['--mode', mode, '--outDir', site.folder, '--host', '127.0.0.1', '--port', '0'];
  const server = spawn(process.execPath, [VITE, 'preview', ...options]);
  onTestFinished(() => void server.kill());
  let printed = '';
  server.stdout.setEncoding('utf8').on('data', (text) => {
    printed += stripVTControlCharacters(text);
  });
  await expect.poll(() => printed, { timeout: 60_000 }).toContain(lastWords);
  return { printed, url: /https?:\S+/.exec(printed)?.[0] ?? '' };
}

test('npm start serves an isolated page', async () => {
  const { url } = await preview('production', 'Local:');
  const page = await site.open('', { url });
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('npm run phone serves only the built site, over HTTPS, and prints its QR code', async () => {
  const { url, printed } = await preview('phone', 'self-signed');
  expect(url).toMatch(/^https:/);
  expect(printed).toContain(renderUnicodeCompact(url, { border: 2 }));

  // Here the workers get the content security policy too.
  const page = await site.open(
    '?suite=custom&algorithms=chacha20,aes-256-gcm&backends=wasm-simd,libsodium,webcrypto&sizes=64&autorun=1',
    { url, ignoreHTTPSErrors: true },
  );
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(new Set((await exportedReport(page)).results.map(({ status }) => status))).toEqual(new Set(['ok']));
  for (const path of ['package.json', 'main.tsx', `@fs${process.cwd()}/package.json`]) {
    expect((await page.request.get(url + path)).status(), path).toBe(404);
  }
});
