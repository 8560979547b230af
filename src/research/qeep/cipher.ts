// The part of QEEP that the kernel's host and the TypeScript version share: pads, buffering, and look-ups.
import { defineCipher, type Transform } from '../../runtime/cipher.ts';
import type { Bytes, Cipher, CipherInfo, Loadable } from '../../runtime/types.ts';
import { finishWith, type Pad, PadCache } from './pads.ts';

/** The data that one 64-byte block of generator output serves. */
export const STEP_BYTES = 32;
/** The kernel generates at most twice this at a time. */
const LOOKAHEAD_BYTES = 1024;

/** One message's generator. */
export interface Generator {
  /** Fills `out`, whose length is a multiple of 64. */
  fill(out: Bytes): void;
  /** Does whole steps of the data from `start` itself, if that pays, and returns where it stopped. */
  bulk?(data: Uint8Array, out: Uint8Array, start: number): number;
  wipe(): void;
}

export interface QeepCore extends Partial<Loadable> {
  expand(key: Uint8Array, decrypt: boolean): Bytes;
  start(pad: Bytes, nonce: Uint8Array, decrypt: boolean): Generator;
  /** A whole message, where that is faster than `start`. */
  once?(pad: Bytes, nonce: Uint8Array, decrypt: boolean, data: Uint8Array, out: Uint8Array): void;
}

const NOTHING = new Uint8Array(0);

class QeepTransform implements Transform {
  private readonly pad: Pad;
  private readonly generator: Generator;
  private readonly decrypt: boolean;
  /** Generator output, of which the share of `used` data bytes is spent. */
  private drawn = NOTHING;
  private used = 0;

  constructor(pad: Pad, generator: Generator, decrypt: boolean) {
    this.pad = pad;
    this.generator = generator;
    this.decrypt = decrypt;
  }

  run(data: Uint8Array, out: Uint8Array): void {
    let at = this.substitute(data, out, 0);
    at = this.generator.bulk?.(data, out, at) ?? at;
    while (at < data.length) {
      // The draws grow with the number of short updates, so that a lone short message stays cheap.
      const wanted = data.length < LOOKAHEAD_BYTES ? this.drawn.length : 0;
      this.draw(Math.min(LOOKAHEAD_BYTES, Math.max(data.length - at, wanted)));
      at = this.substitute(data, out, at);
    }
  }

  wipe(): void {
    finishWith(this.pad);
    this.drawn.fill(0);
    this.generator.wipe();
  }

  private draw(dataBytes: number): void {
    const length = 2 * STEP_BYTES * Math.ceil(dataBytes / STEP_BYTES);
    if (length !== this.drawn.length) {
      this.drawn.fill(0);
      this.drawn = new Uint8Array(length);
    }
    this.generator.fill(this.drawn);
    this.used = 0;
  }

  /** Does as much of the data from `start` as has been drawn for, and returns where it stopped. */
  private substitute(data: Uint8Array, out: Uint8Array, start: number): number {
    const { drawn, used } = this;
    const tables = this.pad.bytes;
    const end = Math.min(data.length, start + (drawn.length >> 1) - used);
    // Each 16 bytes of data have 16 masks and then 16 selectors.
    if (this.decrypt) {
      for (let at = start, i = used; at < end; at++, i++) {
        const mask = i + (i & ~15);
        out[at] = tables[((drawn[mask + 16] & 63) << 8) | data[at]] ^ drawn[mask];
      }
    } else {
      for (let at = start, i = used; at < end; at++, i++) {
        const mask = i + (i & ~15);
        out[at] = tables[((drawn[mask + 16] & 63) << 8) | (data[at] ^ drawn[mask])];
      }
    }
    this.used += end - start;
    return end;
  }
}

export function defineQeep(info: CipherInfo, core: QeepCore): Cipher {
  const caches = [false, true].map((decrypt) => new PadCache((key) => core.expand(key, decrypt)));
  const { once } = core;
  return defineCipher(info, {
    open({ key, nonce }, decrypt) {
      const pad = caches[decrypt ? 1 : 0].padFor(key);
      return new QeepTransform(pad, core.start(pad.bytes, nonce as Uint8Array, decrypt), decrypt);
    },
    once:
      once &&
      (({ key, nonce }, decrypt, data, out = new Uint8Array(data.length)) => {
        const pad = caches[decrypt ? 1 : 0].padFor(key);
        once(pad.bytes, nonce as Uint8Array, decrypt, data, out);
        finishWith(pad);
        return out;
      }),
    preload: core.preload,
    release() {
      for (const cache of caches) cache.forget();
      core.release?.();
    },
  });
}
