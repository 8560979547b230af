// RC4, whose vectors are in RFC 6229. Addresses depend on the key, so it is not constant time.
#include "../lib/cipher.h"

#define STEP_BYTES 16

typedef struct {
  uint32_t s[256]; // A word for each byte: with bytes, a load can wait on the store to its neighbour.
  uint32_t i, j;   // Between calls, i is a multiple of STEP_BYTES.
} rc4_state;

static void setup(rc4_state *state, const cipher_params *params) {
  uint32_t *s = state->s;
  for (uint32_t i = 0; i < 256; i++) {
    s[i] = i;
  }
  for (uint32_t i = 0, j = 0, at = 0; i < 256; i++) {
    const uint32_t x = s[i];
    j = (j + x + params->key[at]) & 255;
    s[i] = s[j];
    s[j] = x;
    at = at + 1 == params->key_bytes ? 0 : at + 1;
  }
}

static void process(rc4_state *state, uint8_t *data, uint32_t bytes) {
  uint32_t *s = state->s;
  uint32_t base = state->i, j = state->j;
  for (const uint8_t *end = data + bytes; data < end; data += STEP_BYTES) {
    UNROLL for (uint32_t n = 1; n <= STEP_BYTES; n++) {
      const uint32_t i = n < STEP_BYTES ? base + n : (base = (base + n) & 255), x = s[i];
      j = (j + x) & 255;
      const uint32_t y = s[j];
      s[i] = y;
      s[j] = x;
      data[n - 1] ^= s[(x + y) & 255];
    }
  }
  state->i = base;
  state->j = j;
}

CIPHER_EXPORTS(rc4_state, setup, process)
