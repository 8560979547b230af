// Every kernel's C, built natively under AddressSanitizer and UBSan, and driven by the package's TypeScript.
import { expect, test } from 'vitest';
import { buildBoth } from '../../scripts/native/build.ts';
import { runInChild, sanitizerEnvironment } from '../../scripts/native/child.ts';
import { differences } from '../../scripts/native/outcome.ts';
import { kernelModules } from '../../wasm/modules.ts';
import { outcomesOf, vectorsOf } from './answers.ts';

test.each(kernelModules().map(({ name }) => name))(
  '%s: both native builds run clean, give the vectors, and agree with WebAssembly',
  async (kernel) => {
    const environment = await sanitizerEnvironment();
    const addons = await buildBoth(kernel, 'sanitized');
    const child = new URL('answers.ts', import.meta.url);
    await Promise.all(
      Object.entries(addons).map(async ([build, addon]) => {
        const { result } = await runInChild(child, { kernel, build, addon }, environment);
        const { instances, known, outcomes } = result;
        expect(instances).toBeGreaterThan(0);
        expect(known).toEqual(vectorsOf(kernel).map(({ sha256, shared }) => sha256 ?? shared));
        expect(differences(outcomes, await outcomesOf(kernel, build), build)).toEqual([]);
      }),
    );
  },
);
