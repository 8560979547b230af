// Classical division by a fixed N: Knuth's algorithm D, with signed digits and so with no corrections.
#pragma once

#include "limbs.h"

typedef struct {
  number_format format;
  uint32_t bytes;
  limb *value;
  uint32_t top;      // N is from B^top / 4 to B^(top + 1) / 4.
  double reciprocal; // About B^top / N.
  limb *wide;        // Working space: a product, and two blocks more.
} divisor;

INLINE uint32_t wide_limbs(const divisor *n) { return 2 * n->format.limbs + 2 * BLOCK; }

// N is little-endian, of at least 512 bits, and its last byte is not 0. Returns 0 if memory ran out.
int divisor_init(divisor *n, arena *memory, const uint8_t *value, uint32_t bytes, uint32_t growth);

// Divides in place, and leaves the remainder as columns, within 0.51·N of zero. A block of zeros must follow
// the limbs. `quotient` may be NULL, or gets count - top columns.
void divide(const divisor *n, limb *quotient, limb *limbs, uint32_t count);

// Multiplies a residue by B^shift, and brings it within 0.51·N of zero.
void shift_residue(const divisor *n, limb *residue, uint32_t shift);

// The residue of B^exponent, within 0.51·N of zero.
void radix_power(const divisor *n, limb *out, uint32_t exponent);

// Both have N's length in bytes, little-endian. What is written is from 0 to N - 1.
void residue_from_bytes(const divisor *n, limb *out, const uint8_t *from);
void residue_to_bytes(const divisor *n, uint8_t *out, const limb *residue);
