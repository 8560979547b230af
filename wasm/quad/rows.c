#include "rows.h"

// The most words that stay in registers on every target.
#define STRIP_WORDS 8

INLINE void sum_strip(uint8_t *sum, const uint8_t *rows, const uint32_t *offsets, uint32_t count,
                      const uint32_t words) {
  word total[STRIP_WORDS];
  UNROLL for (uint32_t w = 0; w < words; w++) { total[w] = load_word(sum + w * sizeof(word)); }
  const uint32_t *const end = offsets + count;
  const uint32_t ways = words <= 4 ? 4 : 1;
  NO_UNROLL for (const uint32_t *const last = end - count % ways; offsets != last; offsets += ways) {
    UNROLL for (uint32_t way = 0; way < ways; way++) {
      const uint8_t *row = rows + offsets[way];
      UNROLL for (uint32_t w = 0; w < words; w++) { total[w] ^= load_word(row + w * sizeof(word)); }
    }
  }
  NO_UNROLL for (; offsets != end; offsets++) {
    const uint8_t *row = rows + *offsets;
    UNROLL for (uint32_t w = 0; w < words; w++) { total[w] ^= load_word(row + w * sizeof(word)); }
  }
  UNROLL for (uint32_t w = 0; w < words; w++) { store_word(sum + w * sizeof(word), total[w]); }
}

#define STRIP_CASE(words)                                                                                    \
  case words:                                                                                                \
    sum_strip(sum, rows, offsets, count, words);                                                             \
    break

NOINLINE void sum_rows(const quad_part *part, const uint8_t *rows, const uint32_t *offsets, uint32_t count) {
  uint8_t *sum = part->sum;
  rows += part->from;
  for (int left = (part->bytes + sizeof(word) - 1) / sizeof(word); left > 0; left -= STRIP_WORDS) {
    switch (left) {
      STRIP_CASE(1);
      STRIP_CASE(2);
      STRIP_CASE(3);
      STRIP_CASE(4);
      STRIP_CASE(5);
      STRIP_CASE(6);
      STRIP_CASE(7);
    default:
      sum_strip(sum, rows, offsets, count, STRIP_WORDS);
    }
    sum += STRIP_WORDS * sizeof(word);
    rows += STRIP_WORDS * sizeof(word);
  }
}
