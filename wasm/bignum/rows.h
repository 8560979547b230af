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

// For numbers and rows of `count` limbs: the lengths of the table, and of the working space.
size_t row_table_limbs(uint32_t count);
uint32_t row_scratch_limbs(uint32_t count);

// Enters row `index`, which has a block of zeros before it and another after it.
void set_row(limb *table, uint32_t count, uint32_t index, const limb *row);

// Adds the sum to `count` columns, and puts its last block after them. `a` may start there.
// A further block must follow both: it is read, and keeps its value.
void add_rows(limb *columns, const limb *a, const limb *table, uint32_t count, limb *scratch);

// Adds Σ a_i·row_i to `count` columns, where a_i is pair i of one block. `rows` has a pair of limbs from each
// of the four rows in turn. Their top limbs are zero.
void add_pair_rows(limb *columns, const limb a[BLOCK], const limb *rows, uint32_t count);
