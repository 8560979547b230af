#include "chacha.h"

#include "simd.h"

// Written for both words and vectors of words.
#define ROTATE(x, bits) ((x) << (bits) | (x) >> (32 - (bits)))

#define MIX(a, b, d, bits) (a += b, d = ROTATE(d ^ a, bits))

#define QUARTER_ROUND(x, a, b, c, d)                                                                         \
  MIX(x[a], x[b], x[d], 16);                                                                                 \
  MIX(x[c], x[d], x[b], 12);                                                                                 \
  MIX(x[a], x[b], x[d], 8);                                                                                  \
  MIX(x[c], x[d], x[b], 7)

#define DOUBLE_ROUND(x)                                                                                      \
  QUARTER_ROUND(x, 0, 4, 8, 12);                                                                             \
  QUARTER_ROUND(x, 1, 5, 9, 13);                                                                             \
  QUARTER_ROUND(x, 2, 6, 10, 14);                                                                            \
  QUARTER_ROUND(x, 3, 7, 11, 15);                                                                            \
  QUARTER_ROUND(x, 0, 5, 10, 15);                                                                            \
  QUARTER_ROUND(x, 1, 6, 11, 12);                                                                            \
  QUARTER_ROUND(x, 2, 7, 8, 13);                                                                             \
  QUARTER_ROUND(x, 3, 4, 9, 14)

static NOINLINE void permute(uint32_t out[16], const uint32_t in[16]) {
  uint32_t x[16];
  UNROLL for (int i = 0; i < 16; i++) { x[i] = in[i]; }
  NO_UNROLL for (int round = 0; round < 10; round++) { DOUBLE_ROUND(x); }
  UNROLL for (int i = 0; i < 16; i++) { out[i] = x[i]; }
}

static void xor_one_block(chacha_state *state, uint8_t data[64]) {
  uint32_t x[16];
  permute(x, state->word);
  for (int i = 0; i < 16; i++) {
    store32(data + 4 * i, load32(data + 4 * i) ^ (x[i] + state->word[i]));
  }
  state->word[12]++;
}

#if HAVE_SIMD
INLINE void xor_vector(uint8_t *data, u64x2 keystream) { store128(data, load128(data) ^ (u8x16)keystream); }

// Lane j of x[i] is word i of block j.
static void xor_four_blocks(chacha_state *state, uint8_t data[256]) {
  const u32x4 zero = {0}, lane = {0, 1, 2, 3};
  u32x4 x[16];
  UNROLL for (int i = 0; i < 16; i++) { x[i] = zero + state->word[i]; }
  x[12] += lane;
  NO_UNROLL for (int round = 0; round < 10; round++) { DOUBLE_ROUND(x); }
  x[12] += lane;
  UNROLL for (int i = 0; i < 16; i += 4) {
    const u32x4 a = x[i] + state->word[i], b = x[i + 1] + state->word[i + 1];
    const u32x4 c = x[i + 2] + state->word[i + 2], d = x[i + 3] + state->word[i + 3];
    const u64x2 ab01 = (u64x2)__builtin_shufflevector(a, b, 0, 4, 1, 5);
    const u64x2 ab23 = (u64x2)__builtin_shufflevector(a, b, 2, 6, 3, 7);
    const u64x2 cd01 = (u64x2)__builtin_shufflevector(c, d, 0, 4, 1, 5);
    const u64x2 cd23 = (u64x2)__builtin_shufflevector(c, d, 2, 6, 3, 7);
    xor_vector(data + 4 * i, __builtin_shufflevector(ab01, cd01, 0, 2));
    xor_vector(data + 4 * i + 64, __builtin_shufflevector(ab01, cd01, 1, 3));
    xor_vector(data + 4 * i + 128, __builtin_shufflevector(ab23, cd23, 0, 2));
    xor_vector(data + 4 * i + 192, __builtin_shufflevector(ab23, cd23, 1, 3));
  }
  state->word[12] += 4;
}
#endif

void chacha_init(chacha_state *state, const uint8_t key[32], const uint8_t nonce[12], uint32_t counter) {
  copy_bytes(state->word, "expand 32-byte k", 16);
  copy_bytes(state->word + 4, key, 32);
  state->word[12] = counter;
  copy_bytes(state->word + 13, nonce, 12);
}

void chacha_xor(chacha_state *state, uint8_t *data, uint32_t blocks) {
#if HAVE_SIMD
  for (; blocks >= 4; blocks -= 4, data += 256) {
    xor_four_blocks(state, data);
  }
#endif
  for (; blocks > 0; blocks--, data += 64) {
    xor_one_block(state, data);
  }
}

void hchacha20(uint8_t subkey[32], const uint8_t key[32], const uint8_t nonce[16]) {
  chacha_state state;
  chacha_init(&state, key, nonce + 4, load32(nonce));
  permute(state.word, state.word);
  copy_bytes(subkey, state.word, 16);
  copy_bytes(subkey + 16, state.word + 12, 16);
}

void xchacha_init(chacha_state *state, const uint8_t key[32], const uint8_t nonce[24], uint32_t counter) {
  uint8_t subkey[32], short_nonce[12] = {0};
  hchacha20(subkey, key, nonce);
  copy_bytes(short_nonce + 4, nonce + 16, 8);
  chacha_init(state, subkey, short_nonce, counter);
}

void chacha_absorb(uint8_t key[32], const char label[8], const uint8_t *data, uint32_t bytes) {
  uint8_t nonce[12], chained[64] = {0};
  copy_bytes(nonce, label, 8);
  store32(nonce + 8, bytes);
  for (uint32_t at = 0; at < bytes; at += 32) {
    uint8_t block[32];
    for (uint32_t i = 0; i < 32; i++) {
      block[i] = chained[i] ^ (at + i < bytes ? data[at + i] : 0);
    }
    chacha_state state;
    chacha_init(&state, block, nonce, 0);
    xor_one_block(&state, chained);
  }
  copy_bytes(key, chained, 32);
}
