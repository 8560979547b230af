// Evaluation straight from the columns, skipping terms that are zero (Tanaka, Nishide and Sakurai,
// section 4.1).
#include "buckets.h"
#include "rows.h"

static void evaluate_binary(const quad_system *system, const uint8_t *x, const quad_part *part) {
  // The variables that are 1, as offsets along a row of the triangle.
  uint32_t offsets[MAX_N + 1], count = 0;
  uint16_t variables[MAX_N + 1];
  for (uint32_t j = 0; j <= system->n; j++) {
    offsets[count] = column_offset(system, 0, j);
    variables[count] = (uint16_t)j;
    count += x[j / 8] >> j % 8 & 1;
  }
  for (uint32_t i = 0; i < count; i++) {
    sum_rows(part, system->columns + column_offset(system, variables[i], 0), offsets, i + 1);
  }
}

// Over the larger fields, each column goes to a bucket. For a field that is small beside n: the variables are
// sorted by value, so that each row of the triangle gives one sum for each multiplier.
static void fill_by_value(const quad_system *system, const uint8_t *x, const quad_part *part) {
  const uint32_t q = 1u << system->t;
  uint32_t offsets[MAX_N + 1], start[17] = {0}, count[16] = {0};
  for (uint32_t j = 0; j <= system->n; j++) {
    start[element(system, x, j) + 1]++;
  }
  for (uint32_t value = 1; value < q; value++) {
    start[value] += start[value - 1];
  }
  for (uint32_t i = 0; i <= system->n; i++) {
    const uint32_t x_i = element(system, x, i);
    offsets[start[x_i] + count[x_i]++] = column_offset(system, 0, i);
    for (uint32_t value = 1; x_i && value < q; value++) {
      const quad_part into = {bucket(system, products_of(system, x_i)[value]), part->from, part->bytes};
      sum_rows(&into, system->columns + column_offset(system, i, 0), offsets + start[value], count[value]);
    }
  }
}

// Otherwise the columns are read in order. A zero term goes to bucket 0, which costs less than a branch.
static void fill_in_order(const quad_system *system, const uint8_t *x, const quad_part *part) {
  const uint32_t stride = system->stride, column_bytes = column_offset(system, 0, 1), bytes = part->bytes;
  uint8_t *const buckets = bucket(system, 0);
  const uint8_t *column = system->columns + part->from;
  uint8_t values[MAX_N + 1];
  for (uint32_t i = 0; i <= system->n; i++) {
    values[i] = (uint8_t)element(system, x, i);
    const uint8_t *const products = products_of(system, values[i]);
    for (uint32_t j = 0; j <= i; j++, column += column_bytes) {
      add_to_bucket(buckets + products[values[j]] * stride, column, bytes);
    }
  }
}

static void evaluate_buckets(const quad_system *system, const uint8_t *x, const quad_part *part) {
  // Columns that outgrow the caches must be read in order, for the prefetcher's sake.
  if (system->n >= 8u << system->t && column_offset(system, system->n, 0) < 24 << 20) {
    fill_by_value(system, x, part);
  } else {
    fill_in_order(system, x, part);
  }
  empty_buckets(system, bucket(system, 0), system->t, part);
}

quad_evaluate *prepare_classical(const quad_system *system) {
  if (system->t == 1) {
    return evaluate_binary;
  }
  build_products(system);
  return evaluate_buckets;
}
