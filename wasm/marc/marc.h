// The byte generator that MARC and MaD2 share: Li and Zheng, "MaD2: An Ultra-Performance Stream Cipher for
// Pervasive Data Encryption", the slides "Key Scheduling" and "State Initialization".
// Addresses depend on the key, so this is not constant time.
#pragma once

#include "../lib/kernel.h"

// Each entry of S gets a word of its own: with bytes, a load can wait on the store to its neighbour.
// Entries and indices are kept times this, which is 1 or 4.
#ifndef MARC_SCALE
#define MARC_SCALE 1
#endif
#define MARC_MASK (255 * MARC_SCALE)

typedef struct {
  uint32_t i, j, k;
} marc_indices;

INLINE uint32_t *marc_entry(uint32_t s[256], uint32_t index) {
  return (uint32_t *)((uint8_t *)s + index * (sizeof *s / MARC_SCALE));
}

// Adds key[i AND key_mask] to j in each round.
INLINE void marc_shuffle(uint32_t s[256], marc_indices *at, uint32_t rounds, const uint8_t *key,
                         uint32_t key_mask) {
  uint32_t i = at->i, j = at->j, k = at->k;
  for (uint32_t round = 0; round < rounds; round++) {
    i = (i + MARC_SCALE) & MARC_MASK;
    const uint32_t first = *marc_entry(s, i);
    j = (j + key[i / MARC_SCALE & key_mask] * MARC_SCALE + first) & MARC_MASK;
    k ^= j;
    // The order matters when two indices meet: a simultaneous assignment would lose an entry.
    *marc_entry(s, i) = *marc_entry(s, j);
    *marc_entry(s, j) = *marc_entry(s, k);
    *marc_entry(s, k) = first;
  }
  *at = (marc_indices){i, j, k};
}

// `key_bytes` is a power of two.
INLINE marc_indices marc_schedule(uint32_t s[256], const uint8_t *key, uint32_t key_bytes, uint32_t rounds) {
  for (uint32_t i = 0; i < 256; i++) {
    s[i] = i * MARC_SCALE;
  }
  marc_indices at = {.i = MARC_MASK};
  marc_shuffle(s, &at, rounds, key, key_bytes - 1);
  at.i = (at.j + at.k) & MARC_MASK;
  return at;
}

// The next four bytes of keystream.
INLINE uint32_t marc_word(uint32_t s[256], marc_indices *at) {
  const uint32_t i = at->i = (at->i + MARC_SCALE) & MARC_MASK, x = *marc_entry(s, i);
  const uint32_t j = at->j = (at->j + x) & MARC_MASK, y = *marc_entry(s, j);
  const uint32_t k = at->k ^= j;
  *marc_entry(s, i) = y;
  *marc_entry(s, j) = x;
  const uint32_t m = (x + *marc_entry(s, k)) & MARC_MASK, n = (x + y) & MARC_MASK;
  return *marc_entry(s, m) / MARC_SCALE | *marc_entry(s, n) * (0x100 / MARC_SCALE) |
         *marc_entry(s, m ^ j) * (0x10000 / MARC_SCALE) | *marc_entry(s, n ^ k) * (0x1000000 / MARC_SCALE);
}
