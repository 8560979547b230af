// The byte generator that MARC and MaD2 share: Li and Zheng, "MaD2: An Ultra-Performance Stream Cipher for
// Pervasive Data Encryption", the slides "Key Scheduling" and "State Initialization".
// Addresses depend on the key, so this is not constant time.
#pragma once

#include "../lib/kernel.h"

// Each is below 256.
typedef struct {
  uint32_t i, j, k;
} marc_indices;

// The order matters when two indices meet: a simultaneous assignment would lose an entry.
INLINE void marc_rotate(uint8_t s[256], marc_indices *at, uint32_t key_byte) {
  const uint32_t first = s[at->i];
  at->j = (at->j + (first + key_byte)) & 255;
  at->k ^= at->j;
  s[at->i] = s[at->j];
  s[at->j] = s[at->k];
  s[at->k] = (uint8_t)first;
}

// `key_bytes` is a power of two.
INLINE marc_indices marc_schedule(uint8_t s[256], const uint8_t *key, uint32_t key_bytes, uint32_t rounds) {
  for (uint32_t i = 0; i < 32; i++) {
    store64(s + 8 * i, 0x0706050403020100 + i * (uint64_t)0x0808080808080808);
  }
  marc_indices at = {0, 0, 0};
  for (uint32_t round = 0; round < rounds; round++) {
    at.i = round & 255;
    marc_rotate(s, &at, key[round & (key_bytes - 1)]);
  }
  at.i = (at.j + at.k) & 255;
  return at;
}

// The next four bytes of keystream.
INLINE uint32_t marc_word(uint8_t s[256], marc_indices *at) {
  const uint32_t i = at->i = (at->i + 1) & 255, x = s[i];
  const uint32_t j = at->j = (at->j + x) & 255, y = s[j];
  const uint32_t k = at->k ^= j;
  s[i] = (uint8_t)y;
  s[j] = (uint8_t)x;
  const uint32_t m = (x + s[k]) & 255, n = (x + y) & 255;
  return s[m] | s[n] << 8 | s[m ^ j] << 16 | (uint32_t)s[n ^ k] << 24;
}
