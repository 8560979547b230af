// Turns any bytes into calls of the public API, so that the builds of a kernel can be set against each other.
// The catalog's ciphers and agreements need nothing here. Other kernels, and options, are in special-exercises.ts.
import { agreementEntries, cipherEntries } from '../../src/catalog/entries.ts';
import type { Build } from '../../src/runtime/types.ts';
import { agreementExercise, cipherExercise } from './algorithm-exercises.ts';
import { Choices } from './choices.ts';
import { attempt, type Outcome } from './outcome.ts';
import { SPECIAL_EXERCISES } from './special-exercises.ts';

/** For each of the kernel's exercises, in an order that both builds share, a function of the input. */
export async function exercisesOf(kernel: string, build: Build): Promise<((input: Uint8Array) => Outcome)[]> {
  const isOurs = (entry: { kernel: string }): boolean => entry.kernel === kernel;
  const exercises = await Promise.all([
    ...cipherEntries.filter(isOurs).map(async ({ load }) => cipherExercise(await load(build))),
    ...agreementEntries.filter(isOurs).map(async ({ load }) => agreementExercise(await load(build))),
    ...((await SPECIAL_EXERCISES[kernel]?.(build)) ?? []),
  ]);
  if (exercises.length === 0) {
    throw new Error(`No catalog entry uses wasm/${kernel}, so it needs an exercise in special-exercises.ts`);
  }
  return exercises.map((exercise) => (input) => attempt(() => exercise(new Choices(input))));
}
