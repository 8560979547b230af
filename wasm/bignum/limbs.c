#include "limbs.h"

#include "../lib/heap.h"

number_format choose_format(uint32_t bits, uint32_t growth) {
  for (uint32_t width = 24;; width--) {
    const uint32_t low_limbs = divide_up(bits + 8, width);
    // fold() leaves less than 0.52·B^low_limbs + 2.2·B·N, which is below 1.1·2^reach.
    const uint32_t low_bits = low_limbs * width, folded_bits = bits + width + 2;
    const uint32_t reach = low_bits > folded_bits ? low_bits : folded_bits;
    const uint32_t limbs = whole_blocks(divide_up(reach + 2, width));
    // Reduction adds up to two blocks of terms to a column, and 9/8 covers the limbs' excess over B/2.
    const uint32_t allowed = (1u << (55 - 2 * width)) / ((limbs + 2 * BLOCK) * 9 / 8);
    if (allowed >= growth) {
      const double radix = 1 << width;
      return (number_format){width, radix,  1 / radix, low_limbs, divide_up(2 * reach + 2, width),
                             limbs, allowed};
    }
  }
}

INLINE f64x2 round_pair(f64x2 pair) {
#if defined(__wasm_simd128__)
  return (f64x2)wasm_f64x2_nearest((v128_t)pair);
#else
  return (pair + ROUNDER) - ROUNDER;
#endif
}

// In each pass, every column gives its multiples of B to the next. No column waits for the one below it.
INLINE void carry_passes(const number_format *format, limb *out, const limb *columns, uint32_t count,
                         f64x2 carried[2], int passes) {
  const double radix = format->radix, inverse = format->inverse_radix;
  NO_UNROLL for (const limb *end = columns + count; columns < end; columns += BLOCK, out += BLOCK) {
    f64x2 pairs[BLOCK / 2];
    UNROLL for (int k = 0; k < BLOCK / 2; k++) { pairs[k] = load_pair(columns + 2 * k); }
    UNROLL for (int pass = 0; pass < passes; pass++) {
      UNROLL for (int k = 0; k < BLOCK / 2; k++) {
        const f64x2 up = round_pair(pairs[k] * inverse);
        pairs[k] = (pairs[k] - up * radix) + straddle(carried[pass], up);
        carried[pass] = up;
      }
    }
    UNROLL for (int k = 0; k < BLOCK / 2; k++) { store_pair(out + 2 * k, pairs[k]); }
  }
}

// The first pass leaves less than 2^54/B, and the second B/2 + 2^54/B².
void carry(const number_format *format, limb *out, const limb *columns, uint32_t count) {
  f64x2 carried[2] = {{0}};
  carry_passes(format, out, columns, count, carried, 2);
}

void carry_above(const number_format *format, limb *columns, uint32_t from, uint32_t count) {
  f64x2 carried[2] = {{0}};
  carry_passes(format, columns, columns, from, carried, 1);
  carry_passes(format, columns + from, columns + from, count - from, carried, 2);
}

void limbs_from_bytes(const number_format *format, limb *out, uint32_t count, const uint8_t *from,
                      uint32_t bytes) {
  const uint32_t width = format->width, mask = (1u << width) - 1;
  for (uint32_t i = 0, bit = 0; i < count; i++, bit += width) {
    uint32_t word = 0;
    if (bit / 8 + 4 <= bytes) {
      word = load32(from + bit / 8);
    } else {
      for (uint32_t at = bytes; at > bit / 8; at--) {
        word = word << 8 | from[at - 1];
      }
    }
    out[i] = (int32_t)(word >> bit % 8 & mask);
  }
  carry(format, out, out, count);
}

void columns_to_bytes(const number_format *format, uint8_t *out, uint32_t bytes, const limb *columns,
                      uint32_t count) {
  const uint32_t width = format->width, mask = (1u << width) - 1;
  uint32_t pending = 0, pending_bits = 0, at = 0;
  int64_t sum = 0;
  for (uint32_t i = 0; at < bytes; i++) {
    sum += i < count ? (int64_t)columns[i] : 0;
    pending |= ((uint32_t)sum & mask) << pending_bits;
    sum >>= width;
    if (at + 4 <= bytes) {
      store32(out + at, pending);
    } else {
      for (uint32_t last = at; last < bytes; last++) {
        out[last] = (uint8_t)(pending >> 8 * (last - at));
      }
    }
    pending_bits += width;
    at += pending_bits / 8;
    pending >>= pending_bits & ~7u;
    pending_bits %= 8;
  }
}

double is_negative(const number_format *format, const limb *columns, uint32_t count) {
  int64_t sum = 0;
  for (uint32_t i = 0; i < count; i++) {
    sum = (sum + (int64_t)columns[i]) >> format->width;
  }
  return (int32_t)((uint64_t)sum >> 63);
}

limb *take_limbs(arena *memory, size_t count) {
  const size_t start = memory->used;
  memory->used += count * sizeof(limb);
  uint8_t *heap = heap_reserve(memory->used);
  return heap ? (limb *)(heap + start) : NULL;
}
