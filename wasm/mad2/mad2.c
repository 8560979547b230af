// MaD2: Li and Zheng, "MaD2: An Ultra-Performance Stream Cipher for Pervasive Data Encryption", the slides
// "State Initialization" and "Keystream Generation". Addresses depend on the key: it is not constant time.
#include "../lib/cipher.h"
#include "../marc/marc.h"

#define ROUND_BYTES 1024

typedef struct {
  uint64_t sw[128]; // Sa, then Sb. During set-up the first 256 bytes are S.
  uint64_t a, b, c, d;
} mad2_state;

static void setup(mad2_state *state, const cipher_params *params) {
  uint8_t *s = (uint8_t *)state->sw;
  marc_indices at = marc_schedule(s, params->key, params->key_bytes, 320);
  NO_UNROLL for (int quarter = 1; quarter < 4; quarter++) {
    copy_bytes(s + 256 * quarter, s, 256);
    for (int round = 0; round < 256; round++) {
      at.i = (at.i + 1) & 255;
      marc_rotate(s, &at, 0);
    }
  }
  uint8_t *abcd = s + offsetof(mad2_state, a);
  NO_UNROLL for (int n = 0; n < 32; n += 4) { store32(abcd + n, marc_word(s, &at)); }
}

INLINE void xor64(uint8_t *data, uint64_t keystream) { store64(data, load64(data) ^ keystream); }

INLINE void xor_round(mad2_state *state, uint8_t data[ROUND_BYTES]) {
  uint64_t *sw = state->sw;
  uint64_t a = state->a, b = state->b, c = state->c, d = state->d;
  const uint64_t m = 0x7c7c7c7c7c7c7c7c, n = 0x0100020301000203;
  const uint64_t x64[8] = {(a & m) | n,      (b & m) | n,      (c & m) | n,      (d & m) | n,
                           (a >> 1 & m) | n, (b >> 1 & m) | n, (c >> 1 & m) | n, (d >> 1 & m) | n};
  const uint8_t *x = (const uint8_t *)x64;
  const uint64_t e = a + sw[a >> 57], f = b + sw[b >> 57], g = c + sw[c >> 57], h = d + sw[d >> 57];
  NO_UNROLL for (int group = 0; group < 64; group += 4) {
    UNROLL for (int lane = 0; lane < 4; lane++) {
      const int i = group + lane, ii = group + (lane ^ lane >> 1), at = x[i];
      a = (a << 1) + (e ^ sw[at]);
      b = (b >> 1) + (f ^ sw[at ^ 0x7c]);
      c += g ^ sw[ii];
      d += h ^ sw[64 + ii];
      sw[at] = a + b;
      xor64(data + 8 * i, c ^ (a + d));
      xor64(data + 512 + 8 * i, d ^ (b + c));
    }
  }
  state->a = a;
  state->b = b;
  state->c = c;
  state->d = d;
}

static void process(mad2_state *state, uint8_t *data, uint32_t bytes) {
  for (uint32_t at = 0; at < bytes; at += ROUND_BYTES) {
    xor_round(state, data + at);
  }
}

CIPHER_EXPORTS(mad2_state, setup, process)
