// Memory for a module whose tables are known in advance. Growing a memory detaches its buffer, and from a thread's
// first detached buffer on, V8 checks every use of every typed array: other code there then takes up to 30% longer.

import { refuse } from './errors.ts';
import { hasWebAssembly, type KernelImports } from './kernel.ts';

const PAGE_BYTES = 65_536;

export function refuseTables(owner: string, bytes: number): never {
  refuse(`${owner} needs ${bytes} bytes of memory, which this device refused`, 'memory');
}

/** Room for so many bytes beyond the module's own page. It still grows if they prove too few. */
export const heapOf =
  (owner: string, bytes: number): KernelImports =>
  () => {
    // The loader says why there is none.
    if (!hasWebAssembly()) return;
    try {
      return { env: { memory: new WebAssembly.Memory({ initial: 1 + Math.ceil(bytes / PAGE_BYTES) }) } };
    } catch {
      refuseTables(owner, bytes);
    }
  };
