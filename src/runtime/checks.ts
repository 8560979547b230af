// Argument checks. Each message names the algorithm, the argument, what was expected and what came.
import { CipherbenchError } from './errors.ts';
import type { Sizes } from './types.ts';

/** The kind of a value, never its content, which may be a key. */
function kindOf(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

/** Accepts a Uint8Array from any realm, and Node's Buffer. */
export function checkBytes(owner: string, name: string, value: unknown): asserts value is Uint8Array {
  if (value instanceof Uint8Array || (ArrayBuffer.isView(value) && kindOf(value) === 'Uint8Array')) return;
  const hint = typeof value === 'string' ? ' (encode text with TextEncoder)' : '';
  throw new CipherbenchError(
    'bad-type',
    `${owner}: ${name} must be a Uint8Array, got ${kindOf(value)}${hint}`,
  );
}

export function describeSizes(sizes: Sizes): string {
  if (typeof sizes === 'number') return `${sizes}`;
  return 'min' in sizes ? `${sizes.min} to ${sizes.max}` : sizes.join(', ').replace(/, (\d+)$/, ' or $1');
}

function allows(sizes: Sizes, length: number): boolean {
  if (typeof sizes === 'number') return length === sizes;
  return 'min' in sizes ? length >= sizes.min && length <= sizes.max : sizes.includes(length);
}

export function checkSized(
  owner: string,
  name: string,
  value: unknown,
  sizes: Sizes,
): asserts value is Uint8Array {
  checkBytes(owner, name, value);
  if (allows(sizes, value.length)) return;
  throw new CipherbenchError(
    'bad-length',
    `${owner}: ${name} must be ${describeSizes(sizes)} bytes, got ${value.length}`,
  );
}

export function checkInteger(
  owner: string,
  name: string,
  value: unknown,
  min: number,
  max: number,
): asserts value is number {
  const isNumber = typeof value === 'number';
  if (isNumber && Number.isInteger(value) && value >= min && value <= max) return;
  throw new CipherbenchError(
    isNumber ? 'bad-value' : 'bad-type',
    `${owner}: ${name} must be an integer from ${min} to ${max}, got ${isNumber ? value : kindOf(value)}`,
  );
}

/** Accepts a bag of named arguments, and refuses bytes passed in its place. */
export function checkOptions(owner: string, shape: string, value: unknown): void {
  if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)) return;
  throw new CipherbenchError('bad-type', `${owner}: expected ${shape}, got ${kindOf(value)}`);
}

/** `data`, or a copy of it if writing `out` from its start would overwrite bytes not yet read. */
export function readableWhileWriting(data: Uint8Array, out: Uint8Array): Uint8Array {
  const ahead = out.byteOffset - data.byteOffset;
  return ahead > 0 && ahead < data.length && out.buffer === data.buffer ? new Uint8Array(data) : data;
}
