// Compiles the modules named on the command line, or all of them, into wasm/built/.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { C_FLAGS, type KernelModule, kernelModules, WASM_FOLDER } from './modules.ts';

/** Where `.ci/toolchain` installs a compiler. Without it, `emcc` comes from the PATH. */
const TOOLCHAIN = join(WASM_FOLDER, '../.toolchain');
const env = existsSync(join(TOOLCHAIN, 'emscripten'))
  ? {
      ...process.env,
      PATH: `${join(TOOLCHAIN, 'emscripten/bin')}:${process.env.PATH}`,
      EM_BINARYEN_ROOT: join(TOOLCHAIN, 'node_modules/binaryen'),
    }
  : process.env;

const BUILDS = { simd: ['-msimd128'], scalar: [] };

/** 32-bit V8 reserves all of a declared maximum at the start. Given none, it takes only what is in use. */
const GROWING = ['-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=0'];

async function compile(module: KernelModule, build: keyof typeof BUILDS, scratch: string): Promise<void> {
  const name = `${module.name}.${build}`;
  await promisify(execFile)(
    'emcc',
    [
      ...C_FLAGS,
      ...BUILDS[build],
      ...module.flags,
      ...module.sources,
      '--no-entry',
      '-sSTANDALONE_WASM',
      '-sMALLOC=none',
      '-sINITIAL_HEAP=0',
      ...(module.grows ? GROWING : []),
      ...(module.importsMemory ? ['-Wl,--import-memory', '-Wl,--export-memory'] : []),
      `-sSTACK_SIZE=${module.stackBytes}`,
      // With the stack at address 0, an overflow traps instead of overwriting data.
      '-Wl,--stack-first',
      // We have no use for the loader, but only when it writes one does Emscripten drop its own unused exports.
      '-o',
      join(scratch, `${name}.mjs`),
    ],
    { env },
  );
  const bytes = readFileSync(join(scratch, `${name}.wasm`));
  writeFileSync(join(WASM_FOLDER, 'built', `${name}.wasm`), bytes);
  console.log(`${name}.wasm: ${bytes.length} bytes`);
}

const scratch = mkdtempSync(join(tmpdir(), 'cipherbench-'));
try {
  for (const module of kernelModules(process.argv.slice(2))) {
    await Promise.all([compile(module, 'simd', scratch), compile(module, 'scalar', scratch)]);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
