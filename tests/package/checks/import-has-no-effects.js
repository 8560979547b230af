import assert from 'node:assert/strict';

const globals = () => ({
  names: [globalThis, Symbol, Object.prototype, Array.prototype, Uint8Array.prototype, BigInt.prototype].map(
    Reflect.ownKeys,
  ),
  listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
});

const used = [];
globalThis.WebAssembly = new Proxy(WebAssembly, {
  get(target, name) {
    used.push(name);
    return target[name];
  },
});

const before = globals();
const { default: entries } = await import('../entries.js');
assert.deepEqual(globals(), before);
assert.deepEqual(used, []);

entries.cipherbench.seal(new Uint8Array(32).fill(1), new Uint8Array(1));
assert.deepEqual(used, ['Module', 'Instance']);
