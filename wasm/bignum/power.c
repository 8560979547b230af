#include "power.h"

#define DIGITS (1 << WINDOW_BITS)

static uint32_t digit_at(const uint8_t *exponent, uint32_t index) {
  return exponent[index / 2] >> (index % 2 ? 0 : WINDOW_BITS) & (DIGITS - 1);
}

static void square_window(const modulus *m, limb *x) {
  for (int i = 0; i < WINDOW_BITS; i++) {
    modular_multiply(m, x, x, x);
  }
}

static NOINLINE void select_row(limb *out, const limb *table, uint32_t count, uint32_t digit) {
  // Read through volatile, the masks are not known to be masks, and so cannot become branches.
  volatile uint64_t masks[DIGITS];
  for (uint32_t row = 0; row < DIGITS; row++) {
    masks[row] = (uint64_t)(((int64_t)(row ^ digit) - 1) >> 63);
  }
  for (uint32_t at = 0; at < count; at += BLOCK) {
    u64x2 chosen[BLOCK / 2] = {{0}};
    for (uint32_t row = 0; row < DIGITS; row++) {
      const uint64_t mask = masks[row];
      UNROLL for (int k = 0; k < BLOCK / 2; k++) {
        chosen[k] |= (u64x2)load_pair(table + row * count + at + 2 * k) & mask;
      }
    }
    UNROLL for (int k = 0; k < BLOCK / 2; k++) { store_pair(out + at + 2 * k, (f64x2)chosen[k]); }
  }
}

void modular_power(const modulus *m, limb *x, const uint8_t *exponent, uint32_t bytes, limb *table) {
  const uint32_t count = m->format.limbs;
  limb *chosen = table + DIGITS * count;
  zero_limbs(table, count);
  table[0] = 1;
  copy_limbs(table + count, x, count);
  for (uint32_t row = 2; row < DIGITS; row++) {
    modular_multiply(m, table + row * count, table + row / 2 * count, table + (row + 1) / 2 * count);
  }
  select_row(x, table, count, digit_at(exponent, 0));
  for (uint32_t index = 1; index < 2 * bytes; index++) {
    square_window(m, x);
    select_row(chosen, table, count, digit_at(exponent, index));
    modular_multiply(m, x, x, chosen);
  }
}

void power_of_two(const modulus *m, limb *out, const uint8_t *exponent, uint32_t bytes) {
  zero_limbs(out, m->format.limbs);
  out[0] = 1 << digit_at(exponent, 0);
  for (uint32_t index = 1; index < 2 * bytes; index++) {
    square_window(m, out);
    modular_scale(m, out, out, 1 << digit_at(exponent, index));
  }
}
