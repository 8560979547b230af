// Memory for a module whose tables are known in advance. Growing a memory detaches its buffer, and from a thread's
// first detached buffer on, V8 checks every use of every typed array: other code there then takes up to 30% longer.

import { refuse } from './errors.ts';
import type { KernelSource } from './kernel.ts';

const PAGE_BYTES = 65_536;

export function refuseTables(owner: string, bytes: number): never {
  refuse(`${owner} needs ${bytes} bytes of memory, which this device refused to allocate`, 'memory');
}

/** Each instance gets room for so many bytes beyond the module's own page. It still grows if they prove too few. */
export const withHeap = (source: KernelSource, owner: string, bytes: number): KernelSource => ({
  build: source.build,
  base64: source.base64,
  // It is compiled once, whatever the size.
  get module() {
    return source.module;
  },
  set module(compiled) {
    source.module = compiled;
  },
  get imports() {
    try {
      return { env: { memory: new WebAssembly.Memory({ initial: 1 + Math.ceil(bytes / PAGE_BYTES) }) } };
    } catch {
      return refuseTables(owner, bytes);
    }
  },
});
