// Puts a native addon in the place of a WebAssembly module, for the rest of this process.
import { copyFileSync, rmSync } from 'node:fs';
import { kernelSources } from '../../src/generated/kernels.ts';
import type { Build } from '../../src/runtime/types.ts';

/** Addons by the build that they replace. */
export type Addons = Partial<Record<Build, string>>;

let copies = 0;

/** Loads an addon with statics of its own. The loader would share those of a path that it has seen. */
function loadCopy(path: string): object {
  const copy = `${path}.${process.pid}.${copies++}`;
  const addon = { exports: {} };
  copyFileSync(path, copy);
  try {
    process.dlopen(addon, copy);
  } finally {
    rmSync(copy);
  }
  return addon.exports;
}

/** Call it before the kernel's first use. `onInstance` sees the exports of each new instance first. */
export async function substitute<Exports>(
  kernel: string,
  addons: Addons,
  onInstance?: (exports: Exports) => void,
): Promise<void> {
  const paths = new Map<unknown, string>();
  for (const [build, path] of Object.entries(addons)) {
    const { default: source } = await kernelSources[`${build}/${kernel}`]();
    source.module = {};
    paths.set(source.module, path);
  }
  const Instance = new Proxy(WebAssembly.Instance, {
    construct(Original, [module, imports]) {
      const path = paths.get(module);
      if (!path) return new Original(module, imports);
      const exports = loadCopy(path);
      onInstance?.(exports as Exports);
      return { exports };
    },
  });
  const instantiate = new Proxy(WebAssembly.instantiate, {
    apply: async (original, _, [module, imports]) =>
      paths.has(module) ? new Instance(module) : original(module, imports),
  });
  Object.assign(WebAssembly, { Instance, instantiate });
}
