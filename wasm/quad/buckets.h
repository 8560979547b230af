// Multiplication in GF(4), GF(16) and GF(256), on packed elements. Whatever is to be multiplied is first
// added to the bucket of its multiplier, and the buckets are then scaled together.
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

// Starts the tables with the field's products, byte q·a + b being a·b. The q buckets come next.
void build_products(const quad_system *system);

INLINE const uint8_t *products_of(const quad_system *system, uint32_t a) {
  return system->tables + (a << system->t);
}

INLINE uint8_t *bucket(const quad_system *system, uint32_t multiplier) {
  return system->tables + (1 << 2 * system->t) + multiplier * system->stride;
}

// Adds at least `bytes`, in whole words.
INLINE void add_to_bucket(uint8_t *bucket, const uint8_t *from, int bytes) {
  const int word_bytes = sizeof(word);
  NO_UNROLL for (; bytes > 3 * word_bytes; bytes -= 4 * word_bytes) {
    UNROLL for (int at = 0; at < 4 * word_bytes; at += word_bytes) {
      add_word(bucket + at, load_word(from + at));
    }
    bucket += 4 * word_bytes;
    from += 4 * word_bytes;
  }
  UNROLL for (int at = 0; at < 3 * word_bytes; at += word_bytes) {
    if (at < bytes) {
      add_word(bucket + at, load_word(from + at));
    }
  }
}

// Multiplies the part's sum by x^bits, and adds each of 2^bits buckets times its number. They are a stride
// apart. It leaves them all zero, so they keep no secret.
void empty_buckets(const quad_system *system, uint8_t *buckets, uint32_t bits, const quad_part *part);
