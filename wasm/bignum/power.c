#include "power.h"

#define WINDOW_BITS 4
#define DIGITS (1 << WINDOW_BITS)

static uint32_t digit_at(const uint8_t *exponent, uint32_t index) {
  return exponent[index / 2] >> (index % 2 ? 0 : WINDOW_BITS) & (DIGITS - 1);
}

static void square_window(const modulus *m, limb *x) {
  for (int i = 0; i < WINDOW_BITS; i++) {
    modular_multiply(m, x, x, x);
  }
}

// The table holds limbs as 32-bit integers, which halves what a look-up reads. It is ordered by block first.
typedef int32_t table_block __attribute__((vector_size(4 * BLOCK), aligned(16)));
typedef double limb_block __attribute__((vector_size(8 * BLOCK), aligned(16)));

static void store_row(table_block *table, uint32_t row, const limb *x, uint32_t count) {
  NO_UNROLL for (const limb *end = x + count; x < end; x += BLOCK, table += DIGITS) {
    table[row] = __builtin_convertvector(*(const limb_block *)x, table_block);
  }
}

static NOINLINE void select_row(limb *out, const table_block *table, uint32_t count, uint32_t digit) {
  // Read through volatile, the masks are not known to be masks, and so cannot become branches.
  volatile i32x4 masks[DIGITS];
  for (uint32_t row = 0; row < DIGITS; row++) {
    masks[row] = (i32x4){0} + (((int32_t)(row ^ digit) - 1) >> 31);
  }
  for (const limb *end = out + count; out < end; out += BLOCK) {
    table_block chosen = {0};
    NO_UNROLL for (uint32_t row = 0; row < DIGITS; row += 4, table += 4) {
      UNROLL for (int i = 0; i < 4; i++) {
        const i32x4 mask = masks[row + i];
        chosen |= table[i] & __builtin_shufflevector(mask, mask, 0, 1, 2, 3, 0, 1, 2, 3);
      }
    }
    *(limb_block *)out = __builtin_convertvector(chosen, limb_block);
  }
}

void modular_power(const modulus *m, limb *x, const uint8_t *exponent, uint32_t bytes, limb *work) {
  const uint32_t count = m->n.format.limbs;
  limb *chosen = work;
  table_block *table = (table_block *)(work + count);
  zero_limbs(chosen, count);
  chosen[0] = 1;
  store_row(table, 0, chosen, count);
  store_row(table, 1, x, count);
  for (uint32_t row = 2; row < DIGITS; row += 2) {
    select_row(chosen, table, count, row / 2);
    modular_multiply(m, chosen, chosen, chosen);
    store_row(table, row, chosen, count);
    modular_multiply(m, chosen, chosen, x);
    store_row(table, row + 1, chosen, count);
  }
  select_row(x, table, count, digit_at(exponent, 0));
  for (uint32_t index = 1; index < 2 * bytes; index++) {
    square_window(m, x);
    select_row(chosen, table, count, digit_at(exponent, index));
    modular_multiply(m, x, x, chosen);
  }
}

void power_of_two(const modulus *m, limb *out, const uint8_t *exponent, uint32_t bytes) {
  zero_limbs(out, m->n.format.limbs);
  out[0] = 1 << digit_at(exponent, 0);
  for (uint32_t index = 1; index < 2 * bytes; index++) {
    square_window(m, out);
    modular_scale(m, out, out, 1 << digit_at(exponent, index));
  }
}
