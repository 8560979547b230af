// Tables over a cyclic covering of the pairs of variables. A pattern is a few offsets, and each of its n
// rotations modulo n is a subset. Among them the patterns have every distance, so every pair is covered.
// A table of 8 variables then holds up to 28 products, where one between half blocks of 4 holds 16.
#include "rows.h"
#include "subset.h"

#define MAX_PATTERN 12
#define MAX_PATTERN_WORDS 512

// Each pattern's length and then its offsets. A length of 0 ends them.
static uint16_t patterns[MAX_PATTERN_WORDS];

static void evaluate_cyclic(const quad_system *system, const uint8_t *x, const quad_part *part) {
  const uint32_t n = system->n, stride = system->stride;
  // The variables twice over, so that a rotation is an unaligned load.
  uint16_t bits[2 * MAX_N];
  for (uint32_t i = 0; i < n; i += 8) {
#if HAVE_SIMD
    const u16x8 lanes = (u16x8)((((u16x8){0} + x[i / 8]) & (u16x8){1, 2, 4, 8, 16, 32, 64, 128}) != 0) >> 15;
    store128(bits + i, (u8x16)lanes);
    store128(bits + n + i, (u8x16)lanes);
#else
    UNROLL for (uint32_t b = 0; b < 8; b += 4) {
      const uint64_t lanes = (x[i / 8] >> b & 15) * 0x0000200040008001 & 0x0001000100010001;
      store64(bits + i + b, lanes);
      store64(bits + n + i + b, lanes);
    }
#endif
  }

  row_list list;
  list.count = 0;
  uint32_t table = 0;
  for (const uint16_t *pattern = patterns; *pattern; pattern += *pattern + 1) {
    const uint32_t length = *pattern, table_bytes = stride << length;
    uint32_t *const added = add_rows(&list, system, part, n);
    for (uint32_t r = 0; r < n; r += sizeof(word) / 2) {
      // Each 16-bit lane gathers the number of a row. No lane carries into the next.
      word rows = {0};
      for (uint32_t b = length; b > 0; b--) {
        rows += rows + load_word(bits + r + pattern[b]);
      }
#if HAVE_SIMD
      const u32x4 tables = table + (u32x4){0, 1, 2, 3} * table_bytes;
      const u32x4 even = (u32x4)rows & 0xffff, odd = (u32x4)rows >> 16;
      store128(added + r, (u8x16)(even * stride + 2 * tables - table));
      store128(added + r + 4, (u8x16)(odd * stride + 2 * tables - table + table_bytes));
      table += 8 * table_bytes;
#else
      UNROLL for (uint32_t lane = 0; lane < 4; lane++, table += table_bytes) {
        added[r + lane] = table + (uint16_t)(rows >> 16 * lane) * stride;
      }
#endif
    }
  }
  flush_rows(&list, system, part);
}

quad_evaluate *prepare_cyclic(const quad_system *system, const uint8_t *chosen) {
  copy_bytes(patterns, chosen, sizeof patterns);
  uint8_t *table = system->tables;
  for (const uint16_t *pattern = patterns; *pattern; pattern += *pattern + 1) {
    for (uint32_t r = 0; r < system->n; r++, table += system->stride << *pattern) {
      uint32_t variables[MAX_PATTERN];
      for (uint32_t b = 0; b < *pattern; b++) {
        variables[b] = (r + pattern[b + 1]) % system->n;
      }
      build_subset(system, table, variables, *pattern);
    }
  }
  return evaluate_cyclic;
}
