// The sequence under test, and the memory that the tests share.
#pragma once

#include "randomness.h"

// Bit i is bit i % 8 of byte i / 8, so that one load gives consecutive bits. At least 16 zero bytes follow.
extern uint8_t *sequence;
extern uint32_t sequence_bits;

// The first `length` counts, cleared.
double *new_counts(uint32_t length);

// Memory for the length of one test, or NULL. It is not cleared.
void *scratch(uint64_t bytes);
void *zeroed_scratch(uint64_t bytes);

// Memory that lasts until a sequence of another length is reserved, or NULL. It takes the place of scratch().
void *keep(uint64_t bytes);
// What keep() last gave for this length of sequence, or NULL.
void *kept(void);

// At least 57 bits from position `at`, the first one lowest.
INLINE uint64_t bits_at(uint32_t at) { return load64(sequence + at / 8) >> (at % 8); }

// `count` is below 64.
INLINE uint64_t low_bits(uint32_t count) { return ((uint64_t)1 << count) - 1; }

INLINE uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Reads 8 bits from each of up to 8 rows, which start at `at` and are `stride` bits apart.
// Bit r of byte c is bit c of row r.
INLINE uint64_t read_columns(uint32_t at, uint32_t stride, uint32_t rows) {
  uint64_t x = 0;
  for (uint32_t row = 0; row < rows; row++) {
    x |= (bits_at(at + row * stride) & 0xff) << (8 * row);
  }
  // Swaps the off-diagonal quarters of the 2 x 2, then the 4 x 4, then the 8 x 8 squares.
  uint64_t swap = (x ^ (x >> 7)) & 0x00aa00aa00aa00aa;
  x ^= swap ^ (swap << 7);
  swap = (x ^ (x >> 14)) & 0x0000cccc0000cccc;
  x ^= swap ^ (swap << 14);
  swap = (x ^ (x >> 28)) & 0x00000000f0f0f0f0;
  return x ^ swap ^ (swap << 28);
}
