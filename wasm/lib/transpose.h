#pragma once

#include "simd.h"

// Lane j of x[i] becomes lane i of x[j].
INLINE void transpose32(u32x4 x[4]) {
  const u64x2 ab01 = (u64x2)__builtin_shufflevector(x[0], x[1], 0, 4, 1, 5);
  const u64x2 ab23 = (u64x2)__builtin_shufflevector(x[0], x[1], 2, 6, 3, 7);
  const u64x2 cd01 = (u64x2)__builtin_shufflevector(x[2], x[3], 0, 4, 1, 5);
  const u64x2 cd23 = (u64x2)__builtin_shufflevector(x[2], x[3], 2, 6, 3, 7);
  x[0] = (u32x4)__builtin_shufflevector(ab01, cd01, 0, 2);
  x[1] = (u32x4)__builtin_shufflevector(ab01, cd01, 1, 3);
  x[2] = (u32x4)__builtin_shufflevector(ab23, cd23, 0, 2);
  x[3] = (u32x4)__builtin_shufflevector(ab23, cd23, 1, 3);
}
