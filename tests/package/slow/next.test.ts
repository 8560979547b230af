// Builds next/site with each version of Next.js, which has no configuration file, and serves it on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/engines/browsers.ts';
import { generateKey, open, seal } from '../../../src/algorithms/seal/simd.ts';
import { NAMES, specifierOf, writeEntries } from '../entries.ts';
import { NPM_FLAGS, plainEnvironment, run } from '../programs.ts';
import { expectRightAnswers, rightAnswers, writeQuestions } from '../survey.ts';

const { app, tarball } = inject('installed');
const NEXT = 'node_modules/next/dist/bin/next';
const QUIET = { NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };

/** The benchmark races other libraries, which need not keep to the Edge runtime's rules. */
const ON_EDGE = NAMES.filter((name) => name !== 'bench');

function writeSurvey(folder, names) {
  cpSync(join(app, 'survey.js'), join(folder, 'survey.js'));
  writeQuestions(folder);
  writeEntries(folder, { names });
}

async function build(version, folder) {
  for (const part of ['site', version])
    cpSync(join(import.meta.dirname, 'next', part), folder, { recursive: true });
  writeSurvey(folder, NAMES);
  writeSurvey(join(folder, 'app/edge'), ON_EDGE);
  await run('npm', ['install', ...NPM_FLAGS, tarball], folder);
  await run(process.execPath, [NEXT, 'build'], folder, QUIET);
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
  }
  throw new Error('Next.js ended before it listened');
}

describe.each(['15', '16'])('Next.js %s', (version) => {
  const folder = join(app, `../next-${version}`);
  let server;
  let url;

  beforeAll(async () => {
    await build(version, folder);
    server = spawn(process.execPath, [NEXT, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
      cwd: folder,
      env: { ...plainEnvironment, ...QUIET },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    url = await addressOf(server);
  });

  afterAll(async () => {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  });

  test('runs a client page, on the server and in the browser', async () => {
    expect(await (await fetch(url)).text()).toContain('>42<');
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    expectRightAnswers(await page.locator('output').textContent({ timeout: 90_000 }));
  });

  test('runs a route', async () => {
    expectRightAnswers(await (await fetch(`${url}/node`)).text());
  });

  test('runs an Edge route', async () => {
    const response = await fetch(`${url}/edge`);
    expect(response.headers.get('runtime')).toBe('string');
    expect(await response.json()).toEqual(rightAnswers(ON_EDGE.map(specifierOf)));
  });

  test('runs middleware', async () => {
    const [key, message] = [generateKey(), generateKey()];
    const body = Buffer.concat([key, seal(key, message)]);
    const response = await fetch(`${url}/middleware`, { method: 'POST', body });
    expect(response.headers.get('runtime')).toBe('string');
    expect(open(key, new Uint8Array(await response.arrayBuffer()))).toEqual(message);
  });

  test("gives middleware seal's module alone, as a file for the host to compile", () => {
    const manifest = JSON.parse(readFileSync(join(folder, '.next/server/middleware-manifest.json'), 'utf8'));
    expect(manifest.middleware['/'].wasm).toHaveLength(1);
  });
});
