// MaD2: Li and Zheng, "MaD2: An Ultra-Performance Stream Cipher for Pervasive Data Encryption", the slides
// "State Initialization" and "Keystream Generation". Addresses depend on the key: it is not constant time.
#include "../lib/cipher.h"
#include "../lib/simd.h"
#include "../marc/marc.h"

#define ROUND_BYTES 1024
#define X_MASK (8 * 0x7c)

typedef struct {
  uint64_t sw[128];           // Sa, then Sb.
  uint8_t spare[ROUND_BYTES]; // Its last `left` bytes are the rest of the round that a call ended in.
  uint16_t x[64];             // Scratch. On the stack it would cost a register.
  uint64_t a, b, c, d;
  uint32_t left;
} mad2_state;

static NOINLINE void copy_permutation(uint8_t *restrict to, const uint32_t *restrict s) {
  for (int i = 0; i < 256; i++) {
    to[i] = (uint8_t)s[i];
  }
}

// S ends as the first quarter of Sw, and its three earlier orders as the rest.
static void setup(mad2_state *state, const cipher_params *params) {
  uint8_t *bytes = (uint8_t *)state;
  uint32_t s[256];
  marc_indices at = marc_schedule(s, params->key, params->key_bytes, 320);
  NO_UNROLL for (int quarter = 1; quarter < 4; quarter++) {
    copy_permutation(bytes + 256 * quarter, s);
    marc_shuffle(s, &at, 256, (const uint8_t[]){0}, 0);
  }
  NO_UNROLL for (int n = 0; n < 32; n += 4) {
    store32(bytes + offsetof(mad2_state, a) + n, marc_word(s, &at));
  }
  copy_permutation(bytes, s);
}

INLINE void xor64(void *data, uint64_t keystream) { store64(data, load64(data) ^ keystream); }

INLINE uint64_t *word_at(uint64_t *words, uint32_t bytes) { return (uint64_t *)((uint8_t *)words + bytes); }

// Fully unrolled, so that every index but x[i] is a constant offset. `emit` stores or XORs each output.
INLINE void run_round(mad2_state *state, uint8_t out[ROUND_BYTES], void emit(void *, uint64_t)) {
  uint64_t *sw = state->sw;
  uint64_t a = state->a, b = state->b, c = state->c, d = state->d;

  // The slide's x[i] is (byte AND 0x7c) OR n[i mod 4]. This keeps 8 × the first part in 16 bits: for each of
  // the eight words, its even bytes and then its odd ones.
  const uint64_t sources[8] = {a, b, c, d, a >> 1, b >> 1, c >> 1, d >> 1};
  const uint64_t mask = 0x0001000100010001 * X_MASK;
  const uint32_t n[4] = {3, 2, 0, 1};
  UNROLL for (int i = 0; i < 8; i++) {
    store64(state->x + 8 * i, sources[i] << 3 & mask);
    store64(state->x + 8 * i + 4, sources[i] >> 5 & mask);
  }
  // Held in registers, x would crowd out a to h.
  const volatile uint16_t *x = state->x;

  const uint64_t e = a + sw[a >> 57], f = b + sw[b >> 57], g = c + sw[c >> 57], h = d + sw[d >> 57];
  UNROLL for (int i = 0; i < 64; i++) {
    const uint32_t ii = i ^ (i >> 1 & 1), offset = x[i / 8 * 8 + i % 2 * 4 + i % 8 / 2];
    uint64_t *own = word_at(sw + n[i % 4], offset);
    a = (a << 1) + (e ^ *own);
    b = (b >> 1) + (f ^ *word_at(sw + n[i % 4], offset ^ X_MASK));
    c += g ^ sw[ii];
    d += h ^ sw[64 + ii];
    emit(out + 8 * i, c ^ (a + d));
    emit(out + 512 + 8 * i, d ^ (b + c));
    *own = a + b;
  }
  state->a = a;
  state->b = b;
  state->c = c;
  state->d = d;
}

#if HAVE_SIMD
// At a constant address, the output leaves the round one more register.
static NOINLINE void fill_spare(mad2_state *state) { run_round(state, state->spare, store64); }

static NOINLINE void xor_round(mad2_state *state, uint8_t data[ROUND_BYTES]) {
  fill_spare(state);
  UNROLL for (uint32_t at = 0; at < ROUND_BYTES; at += 16) {
    store128(data + at, load128(data + at) ^ load128(state->spare + at));
  }
}
#else
static NOINLINE void xor_round(mad2_state *state, uint8_t data[ROUND_BYTES]) {
  run_round(state, data, xor64);
}

static void fill_spare(mad2_state *state) {
  zero_bytes(state->spare, ROUND_BYTES);
  xor_round(state, state->spare);
}
#endif

static NOINLINE void xor_spare(mad2_state *restrict state, uint8_t *restrict data, uint32_t bytes) {
  const uint8_t *keystream = state->spare + ROUND_BYTES - state->left;
  state->left -= bytes;
  for (uint32_t at = 0; at < bytes / 8; at++) {
    xor64(data + 8 * at, load64(keystream + 8 * at));
  }
}

// `bytes` is a multiple of 8.
static void process(mad2_state *state, uint8_t *data, uint32_t bytes) {
  uint32_t at = bytes < state->left ? bytes : state->left;
  xor_spare(state, data, at);
  for (; bytes - at >= ROUND_BYTES; at += ROUND_BYTES) {
    xor_round(state, data + at);
  }
  if (at < bytes) {
    fill_spare(state);
    state->left = ROUND_BYTES;
    xor_spare(state, data + at, bytes - at);
  }
}

CIPHER_EXPORTS(mad2_state, setup, process)
