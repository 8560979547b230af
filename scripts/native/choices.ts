import { createHash } from 'node:crypto';

/** Reads a fuzzer's input as a series of decisions. Past its end, it reads zeros. */
export class Choices {
  private readonly input: Uint8Array;
  private at = 0;

  constructor(input: Uint8Array) {
    this.input = input;
  }

  /** From `min` to `max`, which are at most 2³² apart. */
  integer(min: number, max: number): number {
    let value = 0;
    for (let reach = 1; reach <= max - min; reach *= 256) value += reach * (this.input[this.at++] ?? 0);
    return min + (value % (max - min + 1));
  }

  /** Like `integer`, but each order of magnitude is as likely as the next. */
  size(min: number, max: number): number {
    const bits = this.integer(1, 32 - Math.clz32(max - min));
    return this.integer(min, Math.min(max, min + 2 ** bits - 1));
  }

  flag(): boolean {
    return this.integer(0, 1) === 1;
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)];
  }

  /** Random-looking bytes, a repeated pattern, or all zeros or ones but for a few: carries hide in those. */
  bytes(length: number): Uint8Array {
    const kind = this.oneOf(['random', 'pattern', 'zeros', 'ones']);
    const piece = Uint8Array.from({ length: this.size(1, 64) }, () => this.integer(0, 255));
    if (kind === 'random') return createHash('shake256', { outputLength: length }).update(piece).digest();
    if (kind === 'pattern') return Buffer.alloc(length, piece);
    const bytes = Buffer.alloc(length, kind === 'zeros' ? 0 : 255);
    bytes.set(piece.subarray(0, length), this.integer(0, Math.max(0, length - piece.length)));
    return bytes;
  }
}
