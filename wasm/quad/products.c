// Over the larger fields, a table for each variable x_i and each byte of the variables up to it. The byte,
// multiplied by x_i, is a byte of products, and selects the sum of their terms.
#include "field.h"
#include "rows.h"

INLINE uint32_t bytes_up_to(const quad_system *system, uint32_t i) { return i * system->t / 8 + 1; }

static void evaluate_products(const quad_system *system, const uint8_t *x, const quad_part *part) {
  const uint32_t stride = system->stride, table_bytes = 256 * stride;
  row_list list;
  list.count = 0;
  uint32_t table = multiples_bytes(system);
  for (uint32_t i = 0; i <= system->n; i++) {
    const uint8_t *const multiples = system->tables + 256 * element(system, x, i);
    const uint32_t count = bytes_up_to(system, i);
    uint32_t *const added = add_rows(&list, system, part, count);
    for (uint32_t j = 0; j < count; j++, table += table_bytes) {
      added[j] = table + multiples[x[j]] * stride;
    }
  }
  flush_rows(&list, system, part);
}

static NOINLINE void build_table(const quad_system *system, uint8_t *table, uint32_t i, uint32_t byte) {
  const uint32_t t = system->t, stride = system->stride, bytes = 2 * system->state_bytes;
  for (uint32_t b = 0; b < 8; b++) {
    uint8_t *const upper = table + (stride << b);
    const uint32_t j = (8 * byte + b) / t;
    if (b % t > 0) {
      for (uint32_t at = 0; at < bytes; at += sizeof(word)) {
        store_word(upper + at, times_x(load_word(table + (stride << (b - 1)) + at), t));
      }
    } else if (j <= i) {
      copy_bytes(upper, system->columns + column_offset(system, i, j), bytes);
    }
    for (uint32_t at = stride; at < stride << b; at += stride) {
      xor_rows(upper + at, table + at, upper, bytes);
    }
  }
}

quad_evaluate *prepare_products(const quad_system *system) {
  build_multiples(system);
  uint8_t *table = system->tables + multiples_bytes(system);
  for (uint32_t i = 0; i <= system->n; i++) {
    for (uint32_t byte = 0; byte < bytes_up_to(system, i); byte++, table += 256 * system->stride) {
      build_table(system, table, i, byte);
    }
  }
  return evaluate_products;
}
