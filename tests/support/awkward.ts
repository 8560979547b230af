// Arguments that are not what they seem.

/** An array that had these bytes until its buffer was transferred. */
export function detached(bytes) {
  const copy = Uint8Array.from(bytes);
  structuredClone(copy.buffer, { transfer: [copy.buffer] });
  return copy;
}

/** An array that had these bytes until its buffer shrank. */
export function outOfBounds(bytes) {
  const buffer = new ArrayBuffer(bytes.length + 1, { maxByteLength: bytes.length + 1 });
  const view = new Uint8Array(buffer, 1, bytes.length);
  buffer.resize(0);
  return view;
}

export const GONE = [detached, outOfBounds];

const MEMBERS = Reflect.ownKeys(Object.getPrototypeOf(Uint8Array.prototype));

function trap(target) {
  for (const name of MEMBERS) {
    Object.defineProperty(target, name, {
      get() {
        throw new Error(`The caller's own ${String(name)} ran`);
      },
    });
  }
  return target;
}

class Trapped extends Uint8Array {}
trap(Trapped.prototype);

/** Copies whose every member throws when it is read: by their class, and by properties of their own. */
export const TRAPPED = [(bytes) => new Trapped(bytes), (bytes) => trap(new Uint8Array(bytes))];

/** The same options as getters, which call `onRead` and throw if they are read twice. */
export function readOnce(options, onRead = () => {}) {
  const result = {};
  for (const [name, value] of Object.entries(options)) {
    let isRead = false;
    Object.defineProperty(result, name, {
      enumerable: true,
      get() {
        if (isRead) throw new Error(`${name} was read twice`);
        isRead = true;
        onRead(name);
        return value;
      },
    });
  }
  return result;
}

/** Two SharedArrayBuffers over one memory, as a thread has after it is sent the same one twice. */
export function twoHandles(length) {
  const buffer = new SharedArrayBuffer(length);
  return [buffer, structuredClone(buffer)];
}

/** Objects that have no enumerable members, and so could pass for empty options. */
export const NOT_OPTIONS = [
  new ArrayBuffer(8),
  new DataView(new ArrayBuffer(8)),
  Promise.resolve({}),
  new Map([['key', 1]]),
  new Blob(['x']),
  [],
  () => {},
  null,
];
