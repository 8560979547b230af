#include "modulus.h"

#include "product.h"

// A level of Karatsuba's method pays only on this many limbs or more.
#define KARATSUBA_LIMBS 160

// Past this, the table would outgrow the caches, and fold() goes in rounds that use the same rows.
#define MAX_ROWS 36

// Where the blocks that have rows begin. The seven limbs below them join the block that sticks out.
static uint32_t first_folded(const number_format *format) { return format->low_limbs + BLOCK - 1; }

static void build_rows(const modulus *m) {
  const uint32_t count = m->n.format.limbs;
  limb *row = m->scratch + BLOCK;
  zero_limbs(m->scratch, m->scratch_limbs);
  radix_power(&m->n, row, m->n.format.low_limbs - 1);
  for (uint32_t index = 0; index < BLOCK; index++) {
    shift_residue(&m->n, row, 1);
    for (uint32_t at = 0; at < count; at += BLOCK) {
      copy_limbs(m->limb_rows + (at + index) * BLOCK, row + at, BLOCK);
    }
  }
  for (uint32_t index = 0; index < m->block_rows.rows; index++) {
    set_row(&m->block_rows, index, row);
    shift_residue(&m->n, row, BLOCK);
  }
}

int modulus_init(modulus *m, arena *memory, const uint8_t *value, uint32_t bytes) {
  if (!divisor_init(&m->n, memory, value, bytes, 1)) {
    return 0;
  }
  const number_format *format = &m->n.format;
  // Each round but the first takes up the block that the one before left sticking out.
  const uint32_t blocks = divide_up(format->product_limbs - first_folded(format), BLOCK);
  m->block_rows.rows = divide_up(blocks - 1, divide_up(blocks - 1, MAX_ROWS - 1)) + 1;
  m->first_round = (blocks - m->block_rows.rows) * BLOCK;
  m->block_rows.blocks = divide_up(first_folded(format), BLOCK);
  const uint32_t for_planes = plane_limbs(&m->block_rows), for_products = karatsuba_scratch(format->limbs);
  m->scratch_limbs = for_planes > for_products ? for_planes : for_products;
  m->block_rows.factors = take_limbs(memory, row_table_limbs(&m->block_rows));
  m->limb_rows = take_limbs(memory, BLOCK * format->limbs);
  m->scratch = take_limbs(memory, m->scratch_limbs);
  if (!m->scratch) {
    return 0;
  }
  build_rows(m);
  return 1;
}

void modulus_wipe(const modulus *m) {
  zero_limbs(m->n.wide, wide_limbs(&m->n));
  zero_limbs(m->scratch, m->scratch_limbs);
}

void multiply_residues(const divisor *n, const limb *a, const limb *b, limb *scratch) {
  const uint32_t count = n->format.limbs;
  uint32_t levels = 0;
  while (count >> levels >= KARATSUBA_LIMBS && n->format.growth >> levels > 0) {
    levels++;
  }
  karatsuba(n->wide, a, b, count, levels, scratch);
}

// Adds four of the limb rows, each times its digit. Eight at once would not fit x86's registers.
INLINE void add_limb_rows(limb *columns, const limb digits[4], const limb *rows, uint32_t count) {
  const limb d0 = digits[0], d1 = digits[1], d2 = digits[2], d3 = digits[3];
  NO_UNROLL for (const limb *end = columns + count; columns < end; columns += BLOCK, rows += BLOCK * BLOCK) {
    UNROLL for (int k = 0; k < BLOCK; k += 2) {
      const f64x2 first = load_pair(columns + k) + d0 * load_pair(rows + k);
      const f64x2 middle = d1 * load_pair(rows + BLOCK + k) + d2 * load_pair(rows + 2 * BLOCK + k);
      store_pair(columns + k, first + middle + d3 * load_pair(rows + 3 * BLOCK + k));
    }
  }
}

// Folds the block above the low limbs of `n.wide`, within which the columns' value must end.
static void fold_last_block(const modulus *m, limb *out) {
  const number_format *format = &m->n.format;
  limb *columns = m->n.wide, *below = columns + format->low_limbs - BLOCK;
  // The block below is carried too, as its columns reach two limbs up.
  carry(format, m->scratch, below, 2 * BLOCK);
  UNROLL for (int k = 0; k < 3 * BLOCK; k += 2) {
    store_pair(below + k, k < BLOCK ? load_pair(m->scratch + k) : (f64x2){0});
  }
  NO_UNROLL for (int i = 0; i < BLOCK; i += 4) {
    add_limb_rows(columns, m->scratch + BLOCK + i, m->limb_rows + i * BLOCK, format->limbs);
  }
  carry(format, out, columns, format->limbs);
}

void fold(const modulus *m, limb *out) {
  const number_format *format = &m->n.format;
  const uint32_t first = first_folded(format), span = m->block_rows.rows * BLOCK;
  limb *columns = m->n.wide;
  carry_above(format, columns, first / BLOCK * BLOCK, 2 * format->limbs);
  for (uint32_t shift = m->first_round; shift > 0;) {
    split_blocks(&m->block_rows, m->scratch, columns + shift + first);
    zero_limbs(columns + shift + first, span);
    add_rows(&m->block_rows, columns + shift, m->scratch);
    shift = shift > span - BLOCK ? shift - (span - BLOCK) : 0;
    limb *next = columns + shift + first - BLOCK;
    carry(format, next, next, span + BLOCK);
  }
  split_blocks(&m->block_rows, m->scratch, columns + first);
  columns[first] = 0;
  add_rows(&m->block_rows, columns, m->scratch);
  fold_last_block(m, out);
}

void modular_multiply(const modulus *m, limb *out, const limb *a, const limb *b) {
  multiply_residues(&m->n, a, b, m->scratch);
  fold(m, out);
}

void modular_scale(const modulus *m, limb *out, const limb *a, double factor) {
  const uint32_t count = m->n.format.limbs;
  zero_limbs(m->n.wide, count + BLOCK);
  add_scaled(m->n.wide, m->n.wide, factor, a, count);
  fold_last_block(m, out);
}
