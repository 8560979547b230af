#pragma once

#include "../bignum/limbs.h"

// At the point 2 each factor is 7 times as large, and a third as long. Interpolation adds to that.
#define TOOM3_GROWTH 21

INLINE uint32_t third_of(uint32_t count) { return whole_blocks(divide_up(count, 3)); }

// out = a·b, from five schoolbook products of a third of the length. Each factor is padded with zeros to
// three thirds. `out` has six thirds, and `scratch` eight.
void toom3(limb *out, const limb *a, const limb *b, uint32_t count, limb *scratch);
