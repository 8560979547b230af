// The precomputation of the RSAPRG and QUAD paper, section 3.5. The variables form blocks of 2l. There is a
// table for each block, and one for each pair of half blocks from different blocks.
#include "rows.h"
#include "subset.h"

INLINE void evaluate_blocks(const quad_system *system, const uint8_t *x, const quad_part *part,
                            const uint32_t l) {
  const uint32_t halves = system->n / l, table_bytes = system->stride << 2 * l;
  // Within a run of tables, one for each half block: the offset of the rows that its value selects.
  uint32_t offsets[MAX_N / 2];
  row_list list;
  list.count = 0;
  uint32_t run = 0;
  for (uint32_t i = 0; i < halves; i++) {
    const uint32_t value = x[i * l / 8] >> i * l % 8 & ((1 << l) - 1);
    offsets[i] = i * table_bytes + value * system->stride;
    const uint32_t start = run + (value * system->stride << l);
    if (i % 2) {
      *add_rows(&list, system, part, 1) = start + offsets[i - 1];
    }
    // Rows between blocks hold only products, and so are zero if either value is.
    const uint32_t count = value ? i & ~1u : 0;
    uint32_t *const added = add_rows(&list, system, part, count);
    for (uint32_t j = 0; j < count; j++) {
      added[j] = start + offsets[j];
    }
    run += i * table_bytes;
  }
  flush_rows(&list, system, part);
}

static void evaluate_l2(const quad_system *system, const uint8_t *x, const quad_part *part) {
  evaluate_blocks(system, x, part, 2);
}

static void evaluate_l4(const quad_system *system, const uint8_t *x, const quad_part *part) {
  evaluate_blocks(system, x, part, 4);
}

static void build_pair(const quad_system *system, uint32_t l, uint32_t i, uint32_t j) {
  uint32_t variables[8];
  for (uint32_t b = 0; b < l; b++) {
    variables[b] = j * l + b;
    variables[l + b] = i * l + b;
  }
  build_subset(system, system->tables + (i * (i - 1) / 2 + j) * (system->stride << 2 * l), variables, 2 * l);
}

quad_evaluate *prepare_blocks(const quad_system *system, uint32_t l) {
  const uint32_t halves = system->n / l;
  for (uint32_t i = 1; i < halves; i += 2) {
    build_pair(system, l, i, i - 1);
  }
  for (uint32_t i = 2; i < halves; i++) {
    for (uint32_t j = 0; j < (i & ~1u); j++) {
      build_pair(system, l, i, j);
    }
  }
  return l == 2 ? evaluate_l2 : evaluate_l4;
}
