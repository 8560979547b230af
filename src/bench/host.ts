import type { Spawn } from '../workers/helper.ts';

/** The parts of libsodium.js that the benchmark races. */
export interface Sodium {
  crypto_stream_chacha20_ietf_xor(data: Uint8Array, nonce: Uint8Array, key: Uint8Array): Uint8Array;
  crypto_stream_xchacha20_xor(data: Uint8Array, nonce: Uint8Array, key: Uint8Array): Uint8Array;
  crypto_aead_xchacha20poly1305_ietf_encrypt(
    data: Uint8Array,
    associated: null,
    unused: null,
    nonce: Uint8Array,
    key: Uint8Array,
  ): Uint8Array;
  crypto_aead_xchacha20poly1305_ietf_decrypt(
    unused: null,
    data: Uint8Array,
    associated: null,
    nonce: Uint8Array,
    key: Uint8Array,
  ): Uint8Array;
}

export interface BatteryState {
  /** From 0 to 1. */
  level: number;
  charging: boolean;
}

/** What only the page or the command line can provide. A row that needs a missing part is `unsupported`. */
export interface Host {
  /** The default is read from the user agent. */
  describe?(): { runtime: string; platform: string; cores: number };
  /** Milliseconds. The default is `performance.now`. */
  now?(): number;
  /** libsodium.js, ready for use. */
  loadSodium?(): Promise<Sodium>;
  spawn?: Spawn;
  battery?(): Promise<BatteryState | undefined>;
  /** How often the tab has been hidden or shown: odd while it is hidden. Samples wait, or are dropped. */
  visibilityChanges?(): number;
}
