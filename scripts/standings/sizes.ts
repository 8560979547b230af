import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';

/** The minified bundle of an app in `folder` that uses only `names`, or `*`, from an entry point. */
export async function bundleOf(names: string, entry: string, folder: string): Promise<string> {
  const contents = `export ${names === '*' ? names : `{ ${names} }`} from '${entry}';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    tsconfigRaw: {},
  });
  return outputFiles[0].text;
}

/** The gzipped bytes of all that a page has fetched from the site in `folder`, once it has settled. */
export async function pageBytes(page: Page, folder: string): Promise<number> {
  await page.waitForLoadState('networkidle');
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const paths = new Set(['/index.html', ...urls.map((url) => new URL(url).pathname)]);
  return [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(folder, path))).length, 0);
}
