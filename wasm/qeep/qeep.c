// QEEP, reconstructed from the prose of its vendor's performance report. docs/algorithms/qeep.md has the
// definition. Not constant time: every byte is a table look-up at a secret index.
#include "../lib/chacha.h"
#include "../lib/cipher.h"
#include "../lib/simd.h"

#define TABLES 64
// Data is taken in pieces, so that each pass reads what the last one wrote without waiting on its stores.
#define PIECE_BYTES 512
#define DRAW_BYTES 1024

// Bits of the variant. With KEY_IS_SEED the key is `seed`, and the host keeps the tables from before.
enum { LIGHT = 1, KEY_IS_SEED = 2 };

// src/research/qeep/kernel-core.ts copies the message's part and the key's part separately, and knows this
// layout.
typedef struct {
  union {
    chacha_state chacha;
    uint64_t xoshiro[4];
  };
  uint32_t light;
  uint32_t decrypt;
  ALIGNED uint8_t tables[TABLES * 256]; // The inverses, to decrypt.
  uint8_t seed[32];
} qeep_state;

static ALIGNED uint8_t scratch[2 * DRAW_BYTES];

// `bytes` is a multiple of 64.
static NOINLINE void chacha_fill(chacha_state *chacha, uint8_t *out, uint32_t bytes) {
  zero_bytes(out, bytes);
  chacha_xor(chacha, out, bytes / CHACHA_BLOCK_BYTES);
}

// The entry that i swaps with, from the 255 words of a shuffle.
INLINE uint32_t partner(const uint8_t *words, uint32_t i) {
  return (uint64_t)load32(words + 4 * (255 - i)) * (i + 1) >> 32;
}

INLINE void shuffle(uint8_t table[256], const uint8_t *words) {
  for (uint32_t i = 0; i < 256; i += 8) {
    store64(table + i, 0x0706050403020100 + i * 0x0101010101010101u);
  }
  for (uint32_t i = 255; i > 0; i--) {
    const uint32_t j = partner(words, i);
    const uint8_t held = table[j];
    table[j] = table[i];
    table[i] = held;
  }
}

// The same swaps in the opposite order give the inverse. Entry i is still i when its turn comes.
INLINE void unshuffle(uint8_t table[256], const uint8_t *words) {
  table[0] = 0;
  for (uint32_t i = 1; i < 256; i++) {
    const uint32_t j = partner(words, i);
    table[i] = table[j];
    table[j] = (uint8_t)i;
  }
}

static const uint8_t zero_nonce[12];

static void expand_key(qeep_state *state, const cipher_params *params) {
  chacha_absorb(state->seed, "qeep-key", params->key, params->key_bytes);
  chacha_init(&state->chacha, state->seed, zero_nonce, 0);
  chacha_fill(&state->chacha, scratch + DRAW_BYTES, DRAW_BYTES);
  copy_bytes(state->seed, scratch + DRAW_BYTES, 32);
  uint32_t at = DRAW_BYTES + 32;
  NO_UNROLL for (uint32_t t = 0; t < TABLES; t++, at += 4 * 255) {
    if (at + 4 * 255 > sizeof scratch) {
      copy_bytes(scratch, scratch + DRAW_BYTES, DRAW_BYTES);
      chacha_fill(&state->chacha, scratch + DRAW_BYTES, DRAW_BYTES);
      at -= DRAW_BYTES;
    }
    if (params->decrypt) {
      unshuffle(state->tables + 256 * t, scratch + at);
    } else {
      shuffle(state->tables + 256 * t, scratch + at);
    }
  }
  zero_bytes(scratch, sizeof scratch);
}

static void setup(qeep_state *state, const cipher_params *params) {
  const uint8_t *seed = params->key;
  if (!(params->variant & KEY_IS_SEED)) {
    expand_key(state, params);
    seed = state->seed;
  }
  uint8_t subkey[32];
  hchacha20(subkey, seed, params->nonce);
  state->light = params->variant & LIGHT;
  state->decrypt = params->decrypt;
  chacha_init(&state->chacha, subkey, zero_nonce, 0);
  if (state->light) {
    copy_bytes(state->xoshiro, subkey, 32);
  }
}

// xoshiro256++ 1.0, by Blackman and Vigna.
INLINE uint64_t xoshiro_next(uint64_t s[4]) {
  const uint64_t result = __builtin_rotateleft64(s[0] + s[3], 23) + s[0], shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = __builtin_rotateleft64(s[3], 45);
  return result;
}

// `bytes` is a multiple of 64.
static NOINLINE void generate(qeep_state *state, uint8_t *out, uint32_t bytes) {
  if (!state->light) {
    chacha_fill(&state->chacha, out, bytes);
    return;
  }
  uint64_t s[4];
  copy_bytes(s, state->xoshiro, sizeof s);
  for (const uint8_t *end = out + bytes; out < end; out += 32) {
    UNROLL for (int i = 0; i < 4; i++) { store64(out + 8 * i, xoshiro_next(s)); }
  }
  copy_bytes(state->xoshiro, s, sizeof s);
}

INLINE void apply_masks(uint8_t *data, uint32_t bytes) {
  for (uint32_t at = 0; at < bytes; at += 16) {
    store128(data + at, (u8x16)((u64x2)load128(data + at) ^ (u64x2)load128(scratch + 2 * at)));
  }
}

// Pairs 16 bytes with their selectors, as 16-bit indices into the tables. See place() for their order.
INLINE void make_indices(uint8_t indices[32], const uint8_t data[16], const uint8_t selectors[16]) {
#if HAVE_SIMD
  const u16x8 value = (u16x8)load128(data), row = (u16x8)load128(selectors) & 0x3f3f;
  store128(indices, (u8x16)((value & 0xff) | row << 8));
  store128(indices + 16, (u8x16)(value >> 8 | (row & 0xff00)));
#else
  const uint64_t even = 0x00ff00ff00ff00ff;
  UNROLL for (int at = 0; at < 16; at += 8) {
    const uint64_t value = load64(data + at), row = load64(selectors + at) & 0x3f3f3f3f3f3f3f3f;
    store64(indices + at, (value & even) | (row & even) << 8);
    store64(indices + 16 + at, (value >> 8 & even) | (row & ~even));
  }
#endif
}

// The even bytes' indices come first, and then the odd ones'.
INLINE int place(int byte) { return byte % 2 * 16 + byte / 2 * 2; }

static NOINLINE void substitute(const qeep_state *state, uint8_t *data, uint32_t bytes) {
  uint8_t *indices = scratch + 2 * PIECE_BYTES;
  for (uint32_t at = 0; at < bytes; at += 16) {
    make_indices(indices + 2 * at, data + at, scratch + 2 * at + 16);
  }
  for (const uint8_t *end = data + bytes; data < end; data += 16, indices += 32) {
    UNROLL for (int i = 0; i < 16; i++) {
      uint16_t index;
      copy_bytes(&index, indices + place(i), sizeof index);
      data[i] = state->tables[index];
    }
  }
}

// `bytes` is a multiple of 32, which takes one ChaCha20 block.
static void process(qeep_state *state, uint8_t *data, uint32_t bytes) {
  for (uint32_t at = 0; at < bytes; at += PIECE_BYTES) {
    const uint32_t piece = bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES;
    generate(state, scratch, 2 * piece);
    if (!state->decrypt) {
      apply_masks(data + at, piece);
    }
    substitute(state, data + at, piece);
    if (state->decrypt) {
      apply_masks(data + at, piece);
    }
  }
  zero_bytes(scratch, sizeof scratch);
}

CIPHER_EXPORTS(qeep_state, setup, process)

// Writes the generator's next bytes over the tables, for a host that does a few look-ups itself.
EXPORT(generate) void qeep_generate(uint32_t bytes) { generate(&live_state, live_state.tables, bytes); }
