import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One WebAssembly module: a folder of `wasm/` that has a `build.json`. */
export interface KernelModule {
  name: string;
  /** The folder's C files, and those that `build.json` lists. */
  sources: string[];
  /** The C stack, which is wiped after each call and traps when it overflows. */
  stackBytes: number;
  /** Whether it uses `lib/heap.h`. If not, its memory has one size for life. */
  grows: boolean;
  /** Whether the host makes its memory, with src/runtime/heap.ts, so that it need not grow. */
  importsMemory: boolean;
  /** Further compiler flags. */
  flags: string[];
}

export const WASM_FOLDER = import.meta.dirname;

/** The flags that WebAssembly and native builds share. */
export const C_FLAGS = ['-std=c17', '-O3', '-Wall', '-Wextra', '-Werror'];

function readModule(name: string): KernelModule {
  const folder = join(WASM_FOLDER, name);
  const settings: Partial<KernelModule> = JSON.parse(readFileSync(join(folder, 'build.json'), 'utf8'));
  const own = readdirSync(folder).filter((file) => file.endsWith('.c'));
  return {
    name,
    sources: [...own.sort(), ...(settings.sources ?? [])].map((file) => join(folder, file)),
    stackBytes: settings.stackBytes ?? 1024,
    grows: settings.grows ?? false,
    importsMemory: settings.importsMemory ?? false,
    flags: settings.flags ?? [],
  };
}

/** The named modules, or all of them. */
export function kernelModules(names: string[] = []): KernelModule[] {
  const all = readdirSync(WASM_FOLDER).filter((name) => existsSync(join(WASM_FOLDER, name, 'build.json')));
  return (names.length > 0 ? names : all).map(readModule);
}
