#include "field.h"

// Adds `bits` times z^position.
INLINE void add_at(uint64_t *words, uint64_t bits, uint32_t position) {
  words[position / 64] ^= bits << position % 64;
  if (position % 64 != 0) {
    words[position / 64 + 1] ^= bits >> (64 - position % 64);
  }
}

// Adds `bits` times z^(position + m), as zᵐ = 1 + z^k1 + z^k2 + z^k3. A trinomial has k2 = k3 = 0, which
// cancel.
INLINE void fold(uint64_t *words, uint64_t bits, uint32_t position, uint32_t k1, uint32_t k2, uint32_t k3) {
  add_at(words, bits, position);
  add_at(words, bits, position + k1);
  add_at(words, bits, position + k2);
  add_at(words, bits, position + k3);
}

// Every index and shift is a constant once this is inlined, so the words stay in registers.
INLINE void reduce_by(element *reduced, const wide_polynomial *wide, uint32_t m, uint32_t k1, uint32_t k2,
                      uint32_t k3) {
  const uint32_t top = m / 64, wide_top = (2 * m - 2) / 64;
  uint64_t words[2 * POLYNOMIAL_WORDS];
  UNROLL for (uint32_t i = 0; i < 2 * POLYNOMIAL_WORDS; i++) { words[i] = i <= wide_top ? wide->word[i] : 0; }
  UNROLL for (uint32_t i = 2 * POLYNOMIAL_WORDS - 1; i > 0; i--) {
    if (i > top && i <= wide_top) {
      fold(words, words[i], 64 * i - m, k1, k2, k3);
      words[i] = 0;
    }
  }
  const uint64_t excess = words[top] >> m % 64;
  words[top] ^= excess << m % 64;
  fold(words, excess, 0, k1, k2, k3);
  UNROLL for (int v = 0; v < POLYNOMIAL_VECTORS; v++) {
    reduced->vector[v] = (u64x2){words[2 * v], words[2 * v + 1]};
  }
}

static NOINLINE void reduce(element *reduced, const wide_polynomial *wide, uint32_t m) {
  switch (m) {
  case 163:
    reduce_by(reduced, wide, 163, 3, 6, 7);
    break;
  case 233:
    reduce_by(reduced, wide, 233, 74, 0, 0);
    break;
  case 283:
    reduce_by(reduced, wide, 283, 5, 7, 12);
    break;
  case 409:
    reduce_by(reduced, wide, 409, 87, 0, 0);
    break;
  default:
    reduce_by(reduced, wide, 571, 2, 5, 10);
  }
}

NOINLINE void field_multiply(element *product, const element *a, const element *b, uint32_t m) {
  wide_polynomial wide;
  polynomial_multiply(&wide, a, b, field_bytes(m));
  reduce(product, &wide, m);
}

NOINLINE void field_square(element *square, const element *a, uint32_t m) {
  wide_polynomial wide;
  polynomial_square(&wide, a, field_bytes(m));
  reduce(square, &wide, m);
}

// Itoh and Tsujii's method: the inverse is the square of a^(2^(m − 1) − 1), and `power` is a^(2^ones − 1).
void field_invert(element *inverse, const element *a, uint32_t m) {
  element power = *a;
  uint32_t ones = 1;
  for (int bit = 30 - __builtin_clz(m - 1); bit >= 0; bit--) {
    element shifted = power;
    for (uint32_t i = 0; i < ones; i++) {
      field_square(&shifted, &shifted, m);
    }
    field_multiply(&power, &power, &shifted, m);
    ones *= 2;
    if ((m - 1) >> bit & 1) {
      field_square(&power, &power, m);
      field_multiply(&power, &power, a, m);
      ones++;
    }
  }
  field_square(inverse, &power, m);
}

void field_swap_if(element *a, element *b, uint32_t swap) {
  uint64_t mask = -(uint64_t)swap;
  // Otherwise the optimiser may see that the mask has two values, and branch on it.
  __asm__("" : "+r"(mask));
  UNROLL for (int v = 0; v < POLYNOMIAL_VECTORS; v++) {
    const u64x2 difference = (a->vector[v] ^ b->vector[v]) & mask;
    a->vector[v] ^= difference;
    b->vector[v] ^= difference;
  }
}

uint32_t field_is_zero(const element *a) {
  uint64_t bits = 0;
  UNROLL for (int i = 0; i < POLYNOMIAL_WORDS; i++) { bits |= a->word[i]; }
  return bits == 0;
}

uint32_t field_read(element *a, const uint8_t *bytes, uint32_t m) {
  const uint32_t length = field_bytes(m);
  *a = (element){0};
  NO_UNROLL for (uint32_t i = 0; i < length; i++) { a->byte[i] = bytes[length - 1 - i]; }
  return bytes[0] >> m % 8 == 0;
}

void field_write(uint8_t *bytes, const element *a, uint32_t m) {
  const uint32_t length = field_bytes(m);
  NO_UNROLL for (uint32_t i = 0; i < length; i++) { bytes[length - 1 - i] = a->byte[i]; }
}
