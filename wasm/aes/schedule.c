// KeyExpansion (FIPS 197, section 5.2), a round key at a time.
#include "block.h"

// Column c of the result is the sum of columns 0 to c.
INLINE aes_block running_sums(aes_block x) {
  const aes_block zero = {0};
  x ^= __builtin_shufflevector(zero, x, 3, 4, 5, 6);
  return x ^ __builtin_shufflevector(zero, x, 2, 3, 4, 5);
}

void aes_expand_key(aes_keys *keys, const uint8_t *key, uint32_t key_bytes) {
  const uint32_t span = key_bytes / AES_BLOCK_BYTES;
  aes_block *round = keys->round;
  keys->rounds = 6 + 4 * span;
  round[0] = (aes_block)load128(key);
  aes_block last = round[span - 1] = (aes_block)load128(key + key_bytes - AES_BLOCK_BYTES);
  uint32_t round_constant = 1;
  for (uint32_t r = span; r <= keys->rounds; r++) {
    aes_block word = aes_substitute_column(__builtin_shufflevector(last, last, 3, 3, 3, 3));
    aes_block rest = running_sums(round[r - span]) ^ AES_SBOX_CONSTANT;
    if ((r & (span - 1)) == 0) {
      word = word >> 8 | word << 24;
      rest ^= round_constant;
      round_constant = round_constant == 0x80 ? 0x1b : 2 * round_constant;
    }
    last = round[r] = word ^ rest;
  }
  NO_UNROLL for (uint32_t r = 1; r <= keys->rounds; r++) { round[r] ^= AES_SBOX_CONSTANT; }
#if HAVE_SIMD
  aes_convert_keys(keys);
#endif
}
