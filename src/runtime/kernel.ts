import { CipherbenchError, type ErrorCode, isOutOfMemory, messageOf } from './errors.ts';
import type { Build, Bytes, Loadable } from './types.ts';

/** A built module, as `#wasm/BUILD/NAME` exports it. */
export interface KernelSource {
  readonly build: Build;
  base64: string;
  /** Set at first use, or from the start where the runtime imports `.wasm` files itself. */
  module?: WebAssembly.Module;
  /** Read once for each instance. */
  readonly imports?: WebAssembly.Imports;
  made?: Record<string, unknown>;
}

/** Makes a thing once for a module and a name, so that an entry point and the catalog give the same object. */
export function kept<Value>(source: KernelSource, name: string, make: () => Value): Value {
  source.made ??= {};
  source.made[name] ??= make();
  return source.made[name] as Value;
}

/** What every module exports. */
export interface KernelExports {
  memory: WebAssembly.Memory;
}

export function decodeBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function hasWebAssembly(): boolean {
  return typeof WebAssembly === 'object';
}

export function hasSimd(): boolean {
  // A module whose only content is the type () → v128.
  return hasWebAssembly() && WebAssembly.validate(decodeBase64('AGFzbQEAAAABBQFgAAF7'));
}

export const bestBuild = (): Build => (hasSimd() ? 'simd' : 'scalar');

/** Whether this runtime compiles a module that has nothing in it but a mark of the bulk memory operations. */
function compilesAnything(): boolean {
  try {
    return !!new WebAssembly.Module(decodeBase64('AGFzbQEAAAAMAQA='));
  } catch {
    return false;
  }
}

/** Only what the runtime is to blame for is `unsupported`. */
function loadError(build: Build, cause: unknown): CipherbenchError {
  const error = (why: string, code: ErrorCode = 'unsupported'): CipherbenchError =>
    new CipherbenchError(code, why, { cause });
  const message = messageOf(cause);
  if (!hasWebAssembly()) return error('WebAssembly is missing or turned off, as in Lockdown Mode');
  if (build === 'simd' && !hasSimd()) {
    return error('WebAssembly SIMD is missing: import from cipherbench/scalar/*');
  }
  if (/unsafe-eval|CSP|security policy/i.test(message)) {
    return error("The content security policy blocks WebAssembly: add 'wasm-unsafe-eval' to script-src");
  }
  if (/main thread/i.test(message)) {
    return error('WebAssembly cannot load synchronously here: await preload() first');
  }
  if (isOutOfMemory(cause)) return error(message, 'memory');
  return compilesAnything()
    ? error(`A WebAssembly module is damaged: ${message}`, 'damaged')
    : error(`WebAssembly failed to load: ${message}`);
}

function instantiate(source: KernelSource): WebAssembly.Instance {
  try {
    source.module ??= new WebAssembly.Module(decodeBase64(source.base64));
    return new WebAssembly.Instance(source.module, source.imports);
  } catch (error) {
    throw loadError(source.build, error);
  }
}

async function instantiateAsync(source: KernelSource): Promise<WebAssembly.Instance> {
  try {
    // A module gives its instance, and bytes give both. Next.js refuses to build Edge code that names
    // `WebAssembly.compile`, even where it would never run.
    const made: WebAssembly.Instance & Partial<WebAssembly.WebAssemblyInstantiatedSource> =
      await WebAssembly.instantiate(source.module ?? decodeBase64(source.base64), source.imports);
    source.module ??= made.module;
    return made.instance ?? made;
  } catch (error) {
    throw loadError(source.build, error);
  }
}

/**
 * One lazy instance of a module. `bind` turns its exports into whatever its user works with, once for
 * each instance. It may grow the memory, and so must make its views after that.
 */
export class Kernel<Exports extends KernelExports, Bound> implements Loadable {
  readonly #source: KernelSource;
  readonly #bind: (exports: Exports) => Bound;
  #bound: Bound | undefined;

  constructor(source: KernelSource, bind: (exports: Exports) => Bound) {
    this.#source = source;
    this.#bind = bind;
  }

  get(): Bound {
    return this.#bound ?? this.#adopt(instantiate(this.#source));
  }

  async preload(): Promise<void> {
    if (!this.#bound) this.#adopt(await instantiateAsync(this.#source));
  }

  release(): void {
    this.#bound = undefined;
  }

  #adopt(instance: WebAssembly.Instance): Bound {
    this.#bound ??= this.#bind(instance.exports as unknown as Exports);
    return this.#bound;
  }
}
