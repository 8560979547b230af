#include "modulus.h"

#include "rows.h"

// Below this, the additions of Karatsuba's method cost more than it saves.
#define KARATSUBA_LIMBS 128

// The value of the columns up to `top`, in units of that column. Those over four below it hardly count.
static double leading_value(const number_format *format, const limb *top) {
  double value = 0;
  UNROLL for (int below = 4; below >= 0; below--) { value = value * format->inverse_radix + top[-below]; }
  return value;
}

void divide(const modulus *m, limb *quotient, limb *limbs, uint32_t count) {
  const uint32_t top = m->top, span = (top / BLOCK + 1) * BLOCK;
  for (uint32_t at = count - top; at-- > 0;) {
    limb *part = limbs + at;
    const double digit = (leading_value(&m->format, part + top) * m->reciprocal + ROUNDER) - ROUNDER;
    add_scaled(part, part, -digit, m->value, span);
    part[top - 1] += part[top] * m->format.radix;
    part[top] = 0;
    if (quotient) {
      quotient[at] = digit;
    }
  }
}

void shift_reduced(const modulus *m, limb *out, const limb *a, uint32_t shift) {
  const uint32_t count = m->format.limbs;
  zero_limbs(m->wide, count + shift + BLOCK);
  copy_limbs(m->wide + shift, a, count);
  divide(m, NULL, m->wide, count + shift);
  carry(&m->format, out, m->wide, count);
}

static void build_rows(const modulus *m) {
  const uint32_t count = m->format.limbs;
  limb *row = m->scratch + BLOCK;
  zero_limbs(m->scratch, count + 2 * BLOCK);
  row[0] = 1;
  for (uint32_t pair = 0; pair < BLOCK; pair += 2) {
    shift_reduced(m, row, row, pair == 0 ? count - 2 : 2);
    for (uint32_t at = 0; at < count; at += 2) {
      store_pair(m->pair_rows + at * BLOCK / 2 + pair, load_pair(row + at));
    }
  }
  zero_limbs(row, count);
  row[0] = 1;
  for (uint32_t index = 0; index < count / BLOCK; index++) {
    shift_reduced(m, row, row, index == 0 ? count : BLOCK);
    set_row(m->block_rows, count, index, row);
  }
}

int modulus_init(modulus *m, arena *memory, const uint8_t *value, uint32_t bytes, uint32_t growth) {
  const uint32_t bits = 8 * bytes + 24 - (uint32_t)__builtin_clz(value[bytes - 1]);
  m->format = choose_format(bits, growth);
  const uint32_t count = m->format.limbs;
  m->bytes = bytes;
  m->work_limbs = 2 * count + BLOCK + row_scratch_limbs(count);
  m->value = take_limbs(memory, count);
  m->pair_rows = take_limbs(memory, BLOCK / 2 * count);
  m->block_rows = take_limbs(memory, row_table_limbs(count));
  m->wide = take_limbs(memory, m->work_limbs);
  if (!m->wide) {
    return 0;
  }
  m->scratch = m->wide + 2 * count + BLOCK;
  limbs_from_bytes(&m->format, m->value, count, value, bytes);
  m->top = (bits + 1) / m->format.width;
  m->reciprocal = 1 / leading_value(&m->format, m->value + m->top);
  build_rows(m);
  return 1;
}

void modulus_wipe(const modulus *m) { zero_limbs(m->wide, m->work_limbs); }

// Folds the block that starts two limbs below the top of a residue. The columns' value must end within it.
static void fold_last_block(const modulus *m, limb *out, limb *columns) {
  const uint32_t count = m->format.limbs;
  limb *last = columns + count - 2, *digits = columns + count + BLOCK;
  carry(&m->format, digits, last, BLOCK);
  last[0] = last[1] = 0;
  add_pair_rows(columns, digits, m->pair_rows, count);
  carry(&m->format, out, columns, count);
}

void fold(const modulus *m, limb *out, limb *wide) {
  const uint32_t count = m->format.limbs;
  add_rows(wide, wide + count, m->block_rows, count, m->scratch);
  fold_last_block(m, out, wide);
}

void modular_multiply(const modulus *m, limb *out, const limb *a, const limb *b) {
  if (m->format.limbs < KARATSUBA_LIMBS) {
    schoolbook(m->wide, NULL, a, b, m->format.limbs);
  } else {
    karatsuba(m->wide, a, b, m->format.limbs, 1, m->scratch);
  }
  carry_product(&m->format, m->wide);
  fold(m, out, m->wide);
}

void modular_scale(const modulus *m, limb *out, const limb *a, double factor) {
  zero_limbs(m->wide, m->format.limbs + BLOCK);
  add_scaled(m->wide, m->wide, factor, a, m->format.limbs);
  fold_last_block(m, out, m->wide);
}

void residue_from_bytes(const modulus *m, limb *out, const uint8_t *from) {
  limbs_from_bytes(&m->format, out, m->format.limbs, from, m->bytes);
}

void residue_to_bytes(const modulus *m, uint8_t *out, const limb *residue) {
  const uint32_t count = m->format.limbs;
  copy_limbs(m->wide, residue, count);
  zero_limbs(m->wide + count, BLOCK);
  divide(m, NULL, m->wide, count);
  add_scaled(m->wide, m->wide, is_negative(&m->format, m->wide, count), m->value, count);
  columns_to_bytes(&m->format, out, m->bytes, m->wide, count);
}
