// Evaluation straight from the columns, skipping terms that are zero (Tanaka, Nishide and Sakurai,
// section 4.1).
#include "field.h"
#include "rows.h"

// Lists the variables that are not zero, x_n last, as offsets along a row of the triangle. Returns how many.
INLINE uint32_t list_nonzero(uint32_t offsets[MAX_N + 1], uint8_t values[MAX_N + 1],
                             const quad_system *system, const uint8_t *x) {
  uint32_t count = 0;
  for (uint32_t j = 0; j <= system->n; j++) {
    const uint32_t value = element(system, x, j);
    offsets[count] = column_offset(system, 0, j);
    values[count] = (uint8_t)value;
    count += value != 0;
  }
  return count;
}

INLINE const uint8_t *triangle_row(const quad_system *system, uint32_t offset) {
  return system->columns + column_offset(system, offset / column_offset(system, 0, 1), 0);
}

static void evaluate_binary(const quad_system *system, const uint8_t *x, const quad_part *part) {
  uint32_t offsets[MAX_N + 1];
  uint8_t values[MAX_N + 1];
  const uint32_t count = list_nonzero(offsets, values, system, x);
  for (uint32_t i = 0; i < count; i++) {
    sum_rows(part, triangle_row(system, offsets[i]), offsets, i + 1);
  }
}

// Over a larger field each column is added to the bucket of its multiplier, and the buckets are scaled once.
INLINE uint8_t *bucket(const quad_system *system, uint32_t multiplier) {
  return system->tables + multiples_bytes(system) + multiplier * system->stride;
}

// Adds a row of the triangle.
INLINE void fill_buckets(const quad_system *system, const uint8_t *row, const uint32_t *offsets,
                         const uint8_t *values, uint32_t i, uint32_t words) {
  const uint8_t *const multiples = system->tables + 256 * values[i];
  uint8_t *const buckets = bucket(system, 0);
  const uint32_t stride = system->stride;
  for (uint32_t j = 0; j <= i; j++) {
    const uint8_t *from = row + offsets[j];
    uint8_t *to = buckets + multiples[values[j]] * stride;
    uint32_t left = words;
    NO_UNROLL for (; left >= 4; left -= 4, from += 4 * sizeof(word), to += 4 * sizeof(word)) {
      UNROLL for (uint32_t at = 0; at < 4 * sizeof(word); at += sizeof(word)) {
        store_word(to + at, load_word(to + at) ^ load_word(from + at));
      }
    }
    UNROLL for (uint32_t w = 0; w < 3; w++) {
      if (w < left) {
        const uint32_t at = w * sizeof(word);
        store_word(to + at, load_word(to + at) ^ load_word(from + at));
      }
    }
  }
}

// Horner's rule on the multipliers' bits. The buckets whose top bit is set are summed, and each is folded
// into the one without that bit. This leaves them all zero, so they keep no secret.
static void empty_buckets(const quad_system *system, uint8_t *sum, uint32_t words) {
  const word zero = {0};
  const uint32_t stride = system->stride;
  for (uint32_t at = 0; at < words * sizeof(word); at += sizeof(word)) {
    uint8_t *const buckets = bucket(system, 0) + at;
    word total = zero;
    for (uint32_t half = stride << (system->t - 1); half >= stride; half /= 2) {
      total = times_x(total, system->t);
      for (uint8_t *low = buckets; low < buckets + half; low += stride) {
        const word high = load_word(low + half);
        total ^= high;
        store_word(low, load_word(low) ^ high);
        store_word(low + half, zero);
      }
    }
    store_word(buckets, zero);
    store_word(sum + at, load_word(sum + at) ^ total);
  }
}

static void evaluate_buckets(const quad_system *system, const uint8_t *x, const quad_part *part) {
  uint32_t offsets[MAX_N + 1];
  uint8_t values[MAX_N + 1];
  const uint32_t count = list_nonzero(offsets, values, system, x);
  const uint32_t words = (part->bytes + sizeof(word) - 1) / sizeof(word);
  for (uint32_t i = 0; i < count; i++) {
    fill_buckets(system, triangle_row(system, offsets[i]) + part->from, offsets, values, i, words);
  }
  empty_buckets(system, part->sum, words);
}

quad_evaluate *prepare_classical(const quad_system *system) {
  if (system->t == 1) {
    return evaluate_binary;
  }
  build_multiples(system);
  return evaluate_buckets;
}
