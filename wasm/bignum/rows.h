// Σ a_i·row_i, where a_i is block i of a number and the rows are fixed: the bulk of a modular reduction.
//
// A block of the sum is a Toeplitz matrix of each row's limbs, times a_i. Karatsuba's method, transposed,
// does a 2×2 Toeplitz product in three multiplications:
//
//   | m  l | |x|   | m·(x + y) + (l - m)·y |
//   | h  m | |y| = | m·(x + y) + (h - m)·x |
//
// Three levels of it take 27 multiplications for 64. The rows' differences are made once, a_i's sums once for
// all blocks, and the last additions once for all rows. Each level halves the terms of a sum and doubles
// their size, so it needs no spare bits.
#pragma once

#include "limbs.h"

typedef struct {
  uint32_t rows;
  uint32_t blocks; // Of the sum.
  limb *factors;   // Of row_table_limbs().
} row_table;

size_t row_table_limbs(const row_table *table);

// Enters a row, which is read from a block before its start to the end of the sum.
void set_row(const row_table *table, uint32_t index, const limb *row);

// The first step: a's sums, which take plane_limbs(). A further block after `a` is read, and ignored.
void split_blocks(const row_table *table, limb *planes, const limb *a);
uint32_t plane_limbs(const row_table *table);

// The second step adds the sum to `columns`. It may add zeros to a further block.
void add_rows(const row_table *table, limb *columns, const limb *planes);
