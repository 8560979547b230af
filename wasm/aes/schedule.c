// KeyExpansion (FIPS 197, section 5.2), a round key at a time.
#include "shuffle.h"

// Column c of the result is the sum of columns 0 to c.
INLINE aes_block running_sums(aes_block x) {
  const aes_block zero = {0};
  x ^= __builtin_shufflevector(zero, x, 3, 4, 5, 6);
  return x ^ __builtin_shufflevector(zero, x, 2, 3, 4, 5);
}

// SubWord of the last column, without the constant, in every column.
INLINE aes_block substitute_last(aes_block key) {
#if HAVE_SIMD
  const shuffle_tables *tables = opaque_tables();
  const aes_block bytes = (aes_block)look_up(tables->plain, invert(tables, to_tower(tables, key)));
  return __builtin_shufflevector(bytes, bytes, 3, 3, 3, 3);
#else
  return (aes_block){0} + aes_substitute_word(key[3]);
#endif
}

INLINE void store_key(aes_keys *keys, uint32_t round, aes_block key) {
  keys->round[round] = key;
#if HAVE_SIMD
  keys->tower[round] = to_tower(opaque_tables(), key);
#endif
}

void aes_expand_key(aes_keys *keys, const uint8_t *key, uint32_t key_bytes) {
  const uint32_t span = key_bytes / AES_BLOCK_BYTES, rounds = 6 + 4 * span;
  // The keys of `span` rounds ago and of the last round.
  aes_block old = (aes_block)load128(key), last = (aes_block)load128(key + key_bytes - AES_BLOCK_BYTES);
  keys->rounds = rounds;
  store_key(keys, 0, old);
  store_key(keys, 1, last ^ AES_SBOX_CONSTANT);
  uint32_t round_constant = 1;
  for (uint32_t r = span; r <= rounds; r++) {
    aes_block word = substitute_last(last), rest = running_sums(old) ^ AES_SBOX_CONSTANT;
    if ((r & (span - 1)) == 0) {
      word = word >> 8 | word << 24;
      rest ^= round_constant;
      round_constant = round_constant == 0x80 ? 0x1b : 2 * round_constant;
    }
    old = span == 2 ? last : word ^ rest;
    last = word ^ rest;
    store_key(keys, r, last ^ AES_SBOX_CONSTANT);
  }
}
