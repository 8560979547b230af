// GF(2ᵐ) in the polynomial bases of SEC 2, section 3, for m = 163, 233, 283, 409 and 571. Constant time.
// An element is zero from bit m on. A result may be one of the operands.
#pragma once

#include "polynomial.h"

typedef polynomial element;

INLINE uint32_t field_bytes(uint32_t m) { return (m + 7) / 8; }

INLINE void field_add(element *sum, const element *a, const element *b) {
  UNROLL for (int v = 0; v < POLYNOMIAL_VECTORS; v++) { sum->vector[v] = a->vector[v] ^ b->vector[v]; }
}

void field_multiply(element *product, const element *a, const element *b, uint32_t m);
void field_square(element *square, const element *a, uint32_t m);
// The inverse of 0 is 0.
void field_invert(element *inverse, const element *a, uint32_t m);

// `swap` is 0 or 1.
void field_swap_if(element *a, element *b, uint32_t swap);
uint32_t field_is_zero(const element *a);

// Big-endian, in field_bytes(m) bytes. Reading returns 0 if a bit from m on is set.
uint32_t field_read(element *a, const uint8_t *bytes, uint32_t m);
void field_write(uint8_t *bytes, const element *a, uint32_t m);
