// The byte generator that MARC and MaD2 share: Li and Zheng, "MaD2: An Ultra-Performance Stream Cipher for
// Pervasive Data Encryption", the slides "Key Scheduling" and "State Initialization".
// Addresses depend on the key, so this is not constant time.
#pragma once

#include "../lib/kernel.h"

// Each is below 256. So is each entry of S, which gets a word of its own: with bytes, a load can wait on the
// store to its neighbour.
typedef struct {
  uint32_t i, j, k;
} marc_indices;

// Adds key[i AND key_mask] to j in each round.
INLINE void marc_shuffle(uint32_t s[256], marc_indices *at, uint32_t rounds, const uint8_t *key,
                         uint32_t key_mask) {
  uint32_t i = at->i, j = at->j, k = at->k;
  for (uint32_t round = 0; round < rounds; round++) {
    i = (i + 1) & 255;
    const uint32_t first = s[i];
    j = (j + key[i & key_mask] + first) & 255;
    k ^= j;
    // The order matters when two indices meet: a simultaneous assignment would lose an entry.
    s[i] = s[j];
    s[j] = s[k];
    s[k] = first;
  }
  *at = (marc_indices){i, j, k};
}

// `key_bytes` is a power of two.
INLINE marc_indices marc_schedule(uint32_t s[256], const uint8_t *key, uint32_t key_bytes, uint32_t rounds) {
  for (uint32_t i = 0; i < 256; i++) {
    s[i] = i;
  }
  marc_indices at = {.i = 255};
  marc_shuffle(s, &at, rounds, key, key_bytes - 1);
  at.i = (at.j + at.k) & 255;
  return at;
}

// The next four bytes of keystream.
INLINE uint32_t marc_word(uint32_t s[256], marc_indices *at) {
  const uint32_t i = at->i = (at->i + 1) & 255, x = s[i];
  const uint32_t j = at->j = (at->j + x) & 255, y = s[j];
  const uint32_t k = at->k ^= j;
  s[i] = y;
  s[j] = x;
  const uint32_t m = (x + s[k]) & 255, n = (x + y) & 255;
  return s[m] | s[n] << 8 | s[m ^ j] << 16 | s[n ^ k] << 24;
}
