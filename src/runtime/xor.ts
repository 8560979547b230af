import { type Borrowed, dataView } from './bytes.ts';

/** Below this, making DataViews costs more than their wider steps save. */
const WORDWISE_BYTES = 96;

/** Sets `count` bytes of `out`, from `at`, to those of `data` XOR `keystream` from `from`. */
export function xorKeystream(
  data: Borrowed,
  out: Borrowed,
  at: number,
  keystream: Uint8Array,
  from: number,
  count: number,
): void {
  let i = 0;
  if (count >= WORDWISE_BYTES) {
    const source = dataView(data);
    const target = dataView(out);
    const pad = dataView(keystream);
    for (; i + 4 <= count; i += 4) {
      target.setInt32(at + i, source.getInt32(at + i, true) ^ pad.getInt32(from + i, true), true);
    }
  }
  for (; i < count; i++) out[at + i] = data[at + i] ^ keystream[from + i];
}
