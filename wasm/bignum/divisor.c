#include "divisor.h"

// The value of the columns up to `top`, in units of that column. Those over four below it hardly count.
static double leading_value(const number_format *format, const limb *top) {
  double value = 0;
  UNROLL for (int below = 4; below >= 0; below--) { value = value * format->inverse_radix + top[-below]; }
  return value;
}

int divisor_init(divisor *n, arena *memory, const uint8_t *value, uint32_t bytes, uint32_t growth) {
  const uint32_t bits = 8 * (bytes - 1) + 32 - (uint32_t)__builtin_clz(value[bytes - 1]);
  n->format = choose_format(bits, growth);
  n->bytes = bytes;
  n->value = take_limbs(memory, n->format.limbs);
  n->wide = take_limbs(memory, wide_limbs(n));
  if (!n->wide) {
    return 0;
  }
  zero_limbs(n->wide, wide_limbs(n));
  residue_from_bytes(n, n->value, value);
  n->top = (bits + 1) / n->format.width;
  n->reciprocal = 1 / leading_value(&n->format, n->value + n->top);
  return 1;
}

void divide(const divisor *n, limb *quotient, limb *limbs, uint32_t count) {
  const uint32_t top = n->top;
  for (uint32_t at = count - top; at-- > 0;) {
    limb *part = limbs + at;
    const double digit = (leading_value(&n->format, part + top) * n->reciprocal + ROUNDER) - ROUNDER;
    add_scaled(part, part, -digit, n->value, whole_blocks(top + 1));
    // What is left in the top column is small, and moves down into the next.
    part[top - 1] += part[top] * n->format.radix;
    part[top] = 0;
    if (quotient) {
      quotient[at] = digit;
    }
  }
}

// Leaves the remainder of residue·B^shift in `wide`. `shift` is at most a residue's length.
static void divide_shifted(const divisor *n, const limb *residue, uint32_t shift) {
  const uint32_t count = n->format.limbs;
  zero_limbs(n->wide, count + shift + BLOCK);
  copy_limbs(n->wide + shift, residue, count);
  divide(n, NULL, n->wide, count + shift);
}

void shift_residue(const divisor *n, limb *residue, uint32_t shift) {
  const uint32_t count = n->format.limbs;
  for (uint32_t step; shift > 0; shift -= step) {
    step = shift < count ? shift : count;
    divide_shifted(n, residue, step);
    carry(&n->format, residue, n->wide, count);
  }
}

void radix_power(const divisor *n, limb *out, uint32_t exponent) {
  zero_limbs(out, n->format.limbs);
  out[0] = 1;
  shift_residue(n, out, exponent);
}

void residue_from_bytes(const divisor *n, limb *out, const uint8_t *from) {
  limbs_from_bytes(&n->format, out, n->format.limbs, from, n->bytes);
}

void residue_to_bytes(const divisor *n, uint8_t *out, const limb *residue) {
  const uint32_t count = n->format.limbs;
  divide_shifted(n, residue, 0);
  add_scaled(n->wide, n->wide, is_negative(&n->format, n->wide, count), n->value, count);
  columns_to_bytes(&n->format, out, n->bytes, n->wide, count);
}
