// Starts the browsers that Debian packages. CHROMIUM, FIREFOX and MINIBROWSER name other builds.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Readable } from 'node:stream';
import { type Browser, chromium } from 'playwright-core';

export const BROWSERS = ['chromium', 'firefox', 'webkit'] as const;
export type BrowserName = (typeof BROWSERS)[number];

export interface OpenPage {
  close(): Promise<void>;
}

function findProgram(
  variable: string,
  names: string[],
  folders = (process.env.PATH ?? '').split(delimiter),
): string {
  const path =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`Cannot find ${names[0]}: install it, or set ${variable} to its path`);
  return path;
}

/** Gives Chromium SwiftShader's WebGPU adapter. */
export const SOFTWARE_GPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];

export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: ['--disable-quic', ...args] });
}

/** Keeps a new Firefox profile from calling home, which would also disturb the timing. */
const FIREFOX_PREFERENCES = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  // No name resolves, so the page's own address is all that it can reach.
  'network.dns.disabled': true,
  'toolkit.telemetry.enabled': false,
};

function startFirefox(url: string, home: string): ChildProcess[] {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(join(home, 'user.js'), lines.join(''));
  const program = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
  return [
    spawn(program, ['--headless', '--no-remote', '--profile', home, url], {
      stdio: 'ignore',
      env: { ...process.env, HOME: home },
    }),
  ];
}

async function startWebKit(url: string, home: string): Promise<ChildProcess[]> {
  const folders = ['4.1', '4.0'].map((api) => `/usr/lib/${machine()}-linux-gnu/webkit2gtk-${api}`);
  const program = findProgram('MINIBROWSER', ['MiniBrowser'], folders);
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '800x600x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout as Readable, 'data');
  const env = {
    ...process.env,
    HOME: home,
    DISPLAY: `:${Number(display)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  return [spawn(program, [url], { stdio: 'ignore', env }), screen];
}

/** Opens a URL in a fresh profile. Nothing drives Firefox or WebKit: the page must report by POST. */
export async function openIn(name: BrowserName, url: string, chromiumArgs?: string[]): Promise<OpenPage> {
  if (name === 'chromium') {
    const browser = await launchChromium(chromiumArgs);
    await (await browser.newPage()).goto(url);
    return browser;
  }
  const home = mkdtempSync(join(tmpdir(), `cipherbench-${name}-`));
  const children = name === 'firefox' ? startFirefox(url, home) : await startWebKit(url, home);
  return {
    async close() {
      for (const child of children) if (child.kill()) await once(child, 'exit');
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
