// A pad is all that QEEP makes of a key: its tables, and then the generator's 32-byte seed.
import type { Bytes } from '../../runtime/types.ts';

export const TABLE_BYTES = 64 * 256;
export const PAD_BYTES = TABLE_BYTES + 32;

export interface Pad {
  /** With the inverse tables, to decrypt. */
  bytes: Bytes;
  /** Later messages will use it, so this one must not wipe it. */
  kept: boolean;
}

export function finishWith(pad: Pad): void {
  if (!pad.kept) pad.bytes.fill(0);
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/**
 * A pad costs as much as tens of kilobytes of data, so a key array that comes a second time keeps its pad for
 * as long as the array lives. A key that is used once leaves nothing behind.
 */
export class PadCache {
  private readonly expand: (key: Uint8Array) => Bytes;
  private known = new WeakMap<Uint8Array, { key: Bytes; pad: Pad } | undefined>();

  constructor(expand: (key: Uint8Array) => Bytes) {
    this.expand = expand;
  }

  padFor(key: Uint8Array): Pad {
    const entry = this.known.get(key);
    if (entry && sameBytes(entry.key, key)) return entry.pad;
    const pad = { bytes: this.expand(key), kept: !entry && this.known.has(key) };
    this.known.set(key, pad.kept ? { key: new Uint8Array(key), pad } : undefined);
    return pad;
  }

  forget(): void {
    this.known = new WeakMap();
  }
}
