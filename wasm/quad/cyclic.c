// Tables over a cyclic covering of the pairs of variables. A pattern is a few offsets, and each of its n
// rotations modulo n is a subset. Among them the patterns have every distance, so every pair is covered.
// A table of 8 variables then holds up to 28 products, where one between half blocks of 4 holds 16.
#include "rows.h"
#include "subset.h"

#define MAX_PATTERN 12
#define MAX_PATTERN_WORDS 512

// Each pattern's length and then its offsets. A length of 0 ends them.
static uint16_t patterns[MAX_PATTERN_WORDS];

// Rotations are handled a few words of 16-bit lanes at a time. A run past the last one is harmless.
#define LANES (sizeof(word) / 2)
#define RUN_WORDS 4
_Static_assert(RUN_WORDS *LANES <= LIST_SLACK, "a run must not overflow the list");

// Gives each variable a lane, twice over, so that a rotation is an unaligned load.
INLINE void spread_bits(uint16_t *bits, const uint8_t *x, uint32_t n) {
  for (uint32_t i = 0; i < n; i += LANES) {
#if HAVE_SIMD
    const u16x8 chosen = ((u16x8){0} + x[i / 8]) & (u16x8){1, 2, 4, 8, 16, 32, 64, 128};
    const word lanes = (word)((u16x8)(chosen != 0) >> 15);
#else
    const word lanes = (x[i / 8] >> i % 8 & 15) * 0x0000200040008001 & 0x0001000100010001;
#endif
    store_word(bits + i, lanes);
    store_word(bits + n + i, lanes);
  }
}

// Lane r of `rows` is a row of table r, counting from the one at `table`. The offsets come in any order.
INLINE void store_offsets(uint32_t *offsets, word rows, uint32_t table, uint32_t table_bytes,
                          uint32_t stride) {
#if HAVE_SIMD
  const u32x4 even_tables = table + (u32x4){0, 2, 4, 6} * table_bytes;
  store128(offsets, (u8x16)(even_tables + ((u32x4)rows & 0xffff) * stride));
  store128(offsets + 4, (u8x16)(even_tables + table_bytes + ((u32x4)rows >> 16) * stride));
#else
  UNROLL for (uint32_t r = 0; r < LANES; r++) {
    offsets[r] = table + r * table_bytes + (uint16_t)(rows >> 16 * r) * stride;
  }
#endif
}

static void evaluate_cyclic(const quad_system *system, const uint8_t *x, const quad_part *part) {
  const uint32_t n = system->n, stride = system->stride;
  uint16_t bits[2 * MAX_N + RUN_WORDS * LANES];
  spread_bits(bits, x, n);
  row_list list;
  list.count = 0;
  uint32_t table = 0;
  for (const uint16_t *pattern = patterns; *pattern; pattern += *pattern + 1) {
    const uint32_t length = *pattern, table_bytes = stride << length;
    uint32_t *const added = add_rows(&list, system, part, n);
    for (uint32_t r = 0; r < n; r += RUN_WORDS * LANES) {
      // Each lane gathers the number of a row, which is too small to carry into the next.
      word rows[RUN_WORDS] = {0};
      for (uint32_t b = length; b > 0; b--) {
        const uint16_t *const rotated = bits + r + pattern[b];
        UNROLL for (uint32_t w = 0; w < RUN_WORDS; w++) {
          rows[w] += rows[w] + load_word(rotated + w * LANES);
        }
      }
      UNROLL for (uint32_t w = 0; w < RUN_WORDS; w++) {
        const uint32_t first = r + w * LANES;
        store_offsets(added + first, rows[w], table + first * table_bytes, table_bytes, stride);
      }
    }
    table += n * table_bytes;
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
