#include "chacha.h"

#include "transpose.h"

// These are written for both words and vectors of words.
#define ROTATE(x, bits) ((x) << (bits) | (x) >> (32 - (bits)))

// One of the four steps of quarter round q. A double round has eight: the columns, and then the diagonals.
#define MIX(rotate, x, q, step)                                                                              \
  do {                                                                                                       \
    const int a = word_of(q, step % 2 ? 2 : 0), b = word_of(q, step % 2 ? 3 : 1),                            \
              d = word_of(q, step % 2 ? 1 : 3);                                                              \
    x[a] += x[b];                                                                                            \
    x[d] = rotate(x[d] ^ x[a], ROTATIONS[step]);                                                             \
  } while (0)

static const int ROTATIONS[4] = {16, 12, 8, 7};

INLINE int word_of(int q, int row) { return 4 * row + (q + q / 4 * row) % 4; }

static NOINLINE void permute(uint32_t out[16], const uint32_t in[16]) {
  uint32_t x[16];
  UNROLL for (int i = 0; i < 16; i++) { x[i] = in[i]; }
  NO_UNROLL for (int round = 0; round < 10; round++) {
    UNROLL for (int q = 0; q < 8; q++) {
      UNROLL for (int step = 0; step < 4; step++) { MIX(ROTATE, x, q, step); }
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

#define GROUPS 4
#define LANES ((u32x4){0, 1, 2, 3})

// Four blocks side by side: lane j of word[i] is word i of block j.
typedef struct {
  u32x4 word[16];
} block_group;

// Groups take turns, a round at a time, so that none waits for its own last result. They are static to spare
// the stack of every kernel that links this file, and hold zeros between calls.
static block_group groups[GROUPS];

// Two quarter rounds at a time: one alone is a single chain, and four need more registers than x86 has.
INLINE void one_round(const block_group *end, int first_q) {
  NO_UNROLL for (block_group *group = groups; group != end; group++) {
    UNROLL for (int q = first_q; q < first_q + 4; q += 2) {
      UNROLL for (int step = 0; step < 4; step++) {
        MIX(rotate_lanes, group->word, q, step);
        MIX(rotate_lanes, group->word, q + 1, step);
      }
    }
  }
}

// `blocks` is from 1 to 4·GROUPS.
static NOINLINE void xor_batch(chacha_state *state, uint8_t *data, uint32_t blocks) {
  const u32x4 zero = {0};
  const block_group *end = groups + (blocks + 3) / 4;
  u32x4 lane = LANES;
  NO_UNROLL for (block_group *group = groups; group != end; group++, lane += 4) {
    UNROLL for (int i = 0; i < 16; i++) { group->word[i] = zero + state->word[i]; }
    group->word[12] += lane;
  }
  NO_UNROLL for (int round = 0; round < 10; round++) {
    one_round(end, 0);
    one_round(end, 4);
  }
  NO_UNROLL for (uint32_t block = 0; block < blocks; block += 4) {
    const u32x4 *word = groups[block / 4].word;
    const uint32_t left = blocks - block;
    NO_UNROLL for (int row = 0; row < 4; row++) {
      u32x4 x[4];
      UNROLL for (int i = 0; i < 4; i++) { x[i] = word[4 * row + i]; }
      if (row == 3) {
        x[0] += LANES + block;
      }
      transpose32(x);
      const u32x4 start = (u32x4)load128(state->word + 4 * row);
      UNROLL for (uint32_t i = 0; i < 4; i++) {
        if (i < left) {
          uint8_t *at = data + CHACHA_BLOCK_BYTES * (block + i) + 16 * row;
          store128(at, load128(at) ^ (u8x16)(x[i] + start));
        }
      }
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
  // A group costs no more than two single blocks.
  if (blocks >= 2) {
    do {
      const uint32_t batch = blocks < 4 * GROUPS ? blocks : 4 * GROUPS;
      xor_batch(state, data, batch);
      blocks -= batch, data += CHACHA_BLOCK_BYTES * batch;
    } while (blocks >= 2);
    zero_bytes(groups, sizeof groups);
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
