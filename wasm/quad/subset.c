#include "subset.h"

#include "rows.h"

static void move_column(const quad_system *system, uint8_t *row, uint32_t i, uint32_t j) {
  uint8_t *column = system->columns + (i > j ? column_offset(system, i, j) : column_offset(system, j, i));
  xor_rows(row, row, column, 2 * system->state_bytes);
  zero_bytes(column, 2 * system->state_bytes);
}

NOINLINE void build_subset(const quad_system *system, uint8_t *table, const uint32_t *variables,
                           uint32_t count) {
  const uint32_t n = system->n, stride = system->stride, bytes = 2 * system->state_bytes;
  move_column(system, table, n, n);
  for (uint32_t b = 0; b < count; b++) {
    // The rows with bit b first take what that variable adds, which is linear in the variables before it.
    uint8_t *const upper = table + (stride << b);
    move_column(system, upper, variables[b], variables[b]);
    move_column(system, upper, variables[b], n);
    for (uint32_t c = 0; c < b; c++) {
      uint8_t *const half = upper + (stride << c);
      move_column(system, half, variables[b], variables[c]);
      for (uint32_t at = stride << c; at > 0;) {
        at -= stride;
        xor_rows(half + at, upper + at, half, bytes);
      }
    }
    xor_rows(upper, upper, table, stride << b);
  }
}
