import { expect, vi } from 'vitest';
import { CipherbenchError } from '../../src/runtime/errors.ts';

/** Each implementation of a catalog entry, as `{ backend, load }`. */
export const backendsOf = (entry) => [
  { backend: 'simd', load: () => entry.load('simd') },
  { backend: 'scalar', load: () => entry.load('scalar') },
  ...(entry.reference ? [{ backend: 'js', load: entry.reference }] : []),
];

export function expectError(action, code, message) {
  expect(action).toThrow(CipherbenchError);
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}

/** The memories of the instances that `action` makes. Release the algorithm first, so that it makes them. */
export function memoriesMadeBy(action, onMade = (_) => {}) {
  const memories = [];
  vi.stubGlobal(
    'WebAssembly',
    Object.create(WebAssembly, {
      Instance: {
        value: new Proxy(WebAssembly.Instance, {
          construct(Instance, args) {
            const instance = new Instance(...args);
            memories.push(instance.exports.memory);
            onMade(instance.exports.memory);
            return instance;
          },
        }),
      },
    }),
  );
  try {
    action();
  } finally {
    vi.unstubAllGlobals();
  }
  return memories;
}
