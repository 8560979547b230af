// QP-DYN in plain TypeScript. docs/algorithms/qp-dyn.md has the definition.
import { P, qpDynInfo } from '../info/qp-dyn.ts';
import { repairMatrix } from '../research/qp-dyn/strong-key.ts';
import { type KeystreamSource, keystreamCipher } from '../runtime/keystream-cipher.ts';
import type { Cipher } from '../runtime/types.ts';
import { absorb, chachaBytes } from './derive.ts';

const PIECE_WORDS = 512;

/** One of the two dynamical systems. */
export class Orbit {
  readonly matrix: Int32Array;
  readonly start: Int32Array;
  v: Int32Array;
  private next: Int32Array;
  /** The components of v already output, and their bits that do not yet fill a word. */
  private used: number;
  private pending = 0;
  private pendingBits = 0;

  constructor(matrix: Int32Array, start: Int32Array) {
    this.matrix = matrix;
    this.start = start;
    this.v = start.slice();
    this.next = start.slice();
    this.used = start.length;
  }

  /** XORs the next `count` words of the bit string into `words`. */
  xorInto(words: Int32Array, count: number): void {
    let { v, used, pending, pendingBits } = this;
    const d = v.length;
    for (let at = 0; at < count; ) {
      if (used === d) {
        v = this.step();
        used = 0;
      }
      const length = 31 - Math.clz32(v[used] | 1);
      const cut = v[used++] & ((1 << length) - 1);
      pending |= cut << pendingBits;
      pendingBits += length;
      if (pendingBits >= 32) {
        words[at++] ^= pending;
        pendingBits -= 32;
        pending = cut >> (length - pendingBits);
      }
    }
    this.used = used;
    this.pending = pending;
    this.pendingBits = pendingBits;
  }

  wipe(): void {
    for (const words of [this.matrix, this.start, this.v, this.next]) words.fill(0);
    this.pending = 0;
  }

  private step(): Int32Array {
    const { matrix, start, v, next } = this;
    const d = v.length;
    let moved = 0;
    let large = 0;
    for (let i = 0, at = 0; i < d; i++) {
      let sum = 0;
      for (let j = 0; j < d; j++) sum = (sum + Math.imul(matrix[at++], v[j])) | 0;
      // 2³¹ is 1 modulo p. Folding leaves at most p + 1.
      const folded = ((sum & P) + (sum >>> 31)) | 0;
      const component = folded >= 0 && folded !== P ? folded : (folded - P) | 0;
      next[i] = component;
      moved |= component ^ start[i];
      large |= component >> 1;
    }
    if (moved === 0 || large === 0) {
      start[0] = (start[0] + 1) % P;
      next.set(start);
    }
    this.next = v;
    this.v = next;
    return next;
  }
}

function keystream(d: number, key: Uint8Array, nonce: Uint8Array): KeystreamSource {
  const size = d * d;
  const bytes = new Uint8Array(8 * (size + d));
  bytes.set(key);
  bytes.set(chachaBytes(absorb('qp-dyn-k', key), nonce, 4 * size + 8 * d), 4 * size);
  repairMatrix(bytes, d);
  repairMatrix(bytes.subarray(4 * size), d);
  const words = new Int32Array(bytes.buffer);
  for (let i = 0; i < words.length; i++) words[i] &= P;
  const part = (from: number, length: number): Int32Array => words.subarray(from, from + length);
  const orbits = [0, 1].map((s) => new Orbit(part(s * size, size), part(2 * size + s * d, d)));

  let piece = new Int32Array(0);
  let pieceBytes = new Uint8Array(0);
  return {
    next(wanted) {
      // The piece grows with the message, so that a short one stays cheap.
      const count = Math.min(PIECE_WORDS, Math.max(2 * piece.length, Math.ceil(wanted / 4)));
      piece.fill(0);
      if (count > piece.length) {
        piece = new Int32Array(count);
        pieceBytes = new Uint8Array(piece.buffer);
      }
      for (const orbit of orbits) orbit.xorInto(piece, count);
      return pieceBytes;
    },
    wipe() {
      for (const orbit of orbits) orbit.wipe();
    },
  };
}

export function referenceQpDyn(d: number): Cipher {
  return keystreamCipher(qpDynInfo(d), ({ key, nonce }) => keystream(d, key, nonce as Uint8Array));
}
