// Products of limbs, as columns. Lengths are in limbs, and are multiples of a block. `out` overlaps no
// factor.
#pragma once

#include "limbs.h"

// Sets columns `from` to `to` of `out` to those of a·b, plus those of `addend`, which may be NULL or `out`.
// Column `from` may lack some of its terms, unless it is column 0.
void multiply_columns(limb *out, const limb *addend, const limb *a, uint32_t a_count, const limb *b,
                      uint32_t b_count, uint32_t from, uint32_t to);

// out = addend + a·b, in 2·count columns, by the schoolbook method. If `a` is `b`, that takes half the time.
void schoolbook(limb *out, const limb *addend, const limb *a, const limb *b, uint32_t count);

// out = a·b, in 2·count columns. Each level trades four half-size products for three. The first needs no
// spare bits, and each further one a growth of 2. `scratch` has karatsuba_scratch(count) limbs.
void karatsuba(limb *out, const limb *a, const limb *b, uint32_t count, uint32_t levels, limb *scratch);

INLINE uint32_t karatsuba_scratch(uint32_t count) { return 4 * count + 12 * BLOCK; }
