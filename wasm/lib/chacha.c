#include "chacha.h"

#include "transpose.h"

// These are written for both words and vectors of words.
#define ROTATE(x, bits) ((x) << (bits) | (x) >> (32 - (bits)))

#define QUARTER_ROUND(rotate, a, b, c, d)                                                                    \
  a += b, d = rotate(d ^ a, 16);                                                                             \
  c += d, b = rotate(b ^ c, 12);                                                                             \
  a += b, d = rotate(d ^ a, 8);                                                                              \
  c += d, b = rotate(b ^ c, 7)

// Which word of `row` the quarter round q of a double round takes: four columns, and then four diagonals.
INLINE int word_of(int q, int row) { return 4 * row + (q + q / 4 * row) % 4; }

static NOINLINE void permute(uint32_t out[16], const uint32_t in[16]) {
  uint32_t x[16];
  UNROLL for (int i = 0; i < 16; i++) { x[i] = in[i]; }
  NO_UNROLL for (int round = 0; round < 10; round++) {
    UNROLL for (int q = 0; q < 8; q++) {
      QUARTER_ROUND(ROTATE, x[word_of(q, 0)], x[word_of(q, 1)], x[word_of(q, 2)], x[word_of(q, 3)]);
    }
  }
  UNROLL for (int i = 0; i < 16; i++) { out[i] = x[i]; }
}

static NOINLINE void xor_one_block(chacha_state *state, uint8_t data[64]) {
  uint32_t x[16];
  permute(x, state->word);
  for (int i = 0; i < 16; i++) {
    store32(data + 4 * i, load32(data + 4 * i) ^ (x[i] + state->word[i]));
  }
  state->word[12]++;
}

#if HAVE_SIMD
// A lookup, not a shuffle: V8 keeps a lookup's indices in a register, but rebuilds a shuffle's at each use.
INLINE u32x4 rotate_lanes(u32x4 x, int bits) {
  if (bits == 16) {
    return (u32x4)lookup16((u8x16)x, (u8x16){2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13});
  }
  if (bits == 8) {
    return (u32x4)lookup16((u8x16)x, (u8x16){3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14});
  }
  return ROTATE(x, bits);
}

// Makes four blocks, and uses the first `blocks`. Lane j of x[i] is word i of block j.
static NOINLINE void xor_batch(chacha_state *state, uint8_t *data, uint32_t blocks) {
  const u32x4 zero = {0}, lane = {0, 1, 2, 3};
  // Read twice, so that the engine does not hold sixteen more values through the rounds.
  const volatile uint32_t *start = state->word;
  // Sixteen rows leave x86 no spare register. These four rest longest between uses, so they wait in memory.
  volatile u32x4 top[4];
  u32x4 x[16];
  UNROLL for (int i = 0; i < 16; i++) { x[i] = zero + start[i]; }
  x[12] += lane;
  UNROLL for (int i = 0; i < 4; i++) { top[i] = x[i]; }
  NO_UNROLL for (int round = 0; round < 10; round++) {
    UNROLL for (int q = 0; q < 8; q++) {
      u32x4 a = top[word_of(q, 0)];
      QUARTER_ROUND(rotate_lanes, a, x[word_of(q, 1)], x[word_of(q, 2)], x[word_of(q, 3)]);
      top[word_of(q, 0)] = a;
    }
  }
  UNROLL for (int i = 0; i < 4; i++) { x[i] = top[i]; }
  x[12] += lane;
  UNROLL for (int i = 0; i < 16; i++) { x[i] += start[i]; }
  UNROLL for (int i = 0; i < 16; i += 4) { transpose32(x + i); }
  UNROLL for (uint32_t block = 0; block < 4; block++) {
    if (block >= 2 && block == blocks) {
      break;
    }
    UNROLL for (int row = 0; row < 4; row++) {
      uint8_t *at = data + CHACHA_BLOCK_BYTES * block + 16 * row;
      store128(at, load128(at) ^ (u8x16)x[4 * row + block]);
    }
  }
  state->word[12] += blocks;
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
  // A batch costs less than two single blocks.
  while (blocks >= 2) {
    const uint32_t batch = blocks < 4 ? blocks : 4;
    xor_batch(state, data, batch);
    blocks -= batch, data += CHACHA_BLOCK_BYTES * batch;
  }
#endif
  NO_UNROLL for (; blocks > 0; blocks--, data += CHACHA_BLOCK_BYTES) { xor_one_block(state, data); }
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
