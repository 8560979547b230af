// One calling convention over every library that the benchmark races.
import type { Bytes } from '../../runtime/types.ts';

export type Output = Uint8Array | ArrayBuffer | Promise<ArrayBuffer>;

/** A cipher with its key in the form that an app would keep. */
export interface Keyed {
  /** An authenticated cipher draws its nonce at random, as an app must, and may leave it in `nonce`. */
  encrypt(nonce: Bytes, data: Bytes): Output;
  decrypt(nonce: Bytes, data: Bytes): Output;
  /** Starts steady-state encryption, into `out` where the library allows it. The default is `encrypt`. */
  stream?(nonce: Bytes): (data: Bytes, out: Bytes) => Output;
}

export interface Driver {
  withKey(key: Bytes): Keyed | Promise<Keyed>;
  /** Like `withKey`, for a cipher whose tables an app would make once for many messages. */
  withPreparedKey?(key: Bytes): Keyed;
  /** Key and nonce set-up alone. */
  setup?(key: Bytes, nonce: Bytes): unknown;
  /** What `decrypt` takes, if that is not the bare ciphertext and tag. */
  frame?(nonce: Bytes, ciphertext: Uint8Array): Bytes;
  /** `decrypt` accepts any bytes, so timing it needs no real ciphertext. */
  decryptsAnything?: boolean;
  release?(): void;
}

export async function bytesOf(output: Output): Promise<Bytes> {
  const value = await output;
  return ArrayBuffer.isView(value) ? (value as Bytes) : new Uint8Array(value);
}
