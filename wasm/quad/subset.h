// Over GF(2), the table of a subset of the variables has a row for each of their values: the sum of all the
// terms in those variables alone. Any subsets that cover every pair of variables then evaluate the system.
#pragma once

#include "system.h"

// Fills the 2^count rows at `table`. Bit b of a row's number is the value of `variables[b]`. Each term is
// moved out of the system's columns, so that it counts once, in the first table that covers it.
void build_subset(const quad_system *system, uint8_t *table, const uint32_t *variables, uint32_t count);
