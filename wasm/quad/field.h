// GF(4), GF(16) and GF(256), on packed elements.
#pragma once

#include "system.h"

// Multiplies each element by the polynomial x.
INLINE word times_x(word elements, uint32_t t) {
  const uint64_t lowest_bits = t == 2 ? 0x5555555555555555 : t == 4 ? 0x1111111111111111 : 0x0101010101010101;
  const word carry = elements >> (t - 1) & lowest_bits;
  // x^t is x + 1, or in GF(256) (x + 1)·(x³ + 1).
  const word reduced = carry ^ carry << 1;
  return (elements << 1 & ~lowest_bits) ^ (t == 8 ? reduced ^ reduced << 3 : reduced);
}

// The tables start with the multiples: byte 256·a + b is a times each element of the byte b.
INLINE uint32_t multiples_bytes(const quad_system *system) { return 256u << system->t; }

INLINE void build_multiples(const quad_system *system) {
  uint8_t *const multiples = system->tables;
  for (uint32_t b = 0; b < 256; b++) {
    multiples[256 + b] = (uint8_t)b;
  }
  for (uint32_t a = 2; a < 1u << system->t; a++) {
    for (uint32_t b = 0; b < 256; b += sizeof(word)) {
      const word doubled = times_x(load_word(multiples + a / 2 * 256 + b), system->t);
      store_word(multiples + 256 * a + b, doubled ^ load_word(multiples + a % 2 * 256 + b));
    }
  }
}
