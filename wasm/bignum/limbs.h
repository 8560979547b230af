// Big numbers as arrays of doubles, each an exact integer: the value is Σ limb[i]·B^i, with B = 2^width.
//
// Of WebAssembly's vector multiplications, only f64x2.mul is one instruction on both ARM and x86. Limbs are
// signed and so narrow that a whole column of a product sums exactly in 53 bits, so the inner loops carry
// nothing. No branch or address depends on a number's value, and no value is ever subnormal.
//
// "Columns" are integers of up to 53 bits. "Limbs" are columns after carry(): at most 1.03·B/2 in magnitude.
#pragma once

#include "../lib/simd.h"

typedef double limb;

// Lengths are multiples of a block.
#define BLOCK 8

INLINE uint32_t divide_up(uint32_t count, uint32_t unit) { return (count + unit - 1) / unit; }
INLINE uint32_t whole_blocks(uint32_t count) { return divide_up(count, BLOCK) * BLOCK; }

// The shape of the numbers that belong to one modulus.
typedef struct {
  uint32_t width;
  double radix, inverse_radix;
  uint32_t low_limbs;     // These hold the modulus with a byte to spare.
  uint32_t product_limbs; // These hold the product of two residues.
  uint32_t limbs;         // Of a residue, which may exceed the modulus by about a limb.
  uint32_t growth;        // By this factor a product's columns could grow, and still be exact.
} number_format;

// The widest limbs for a modulus of `bits` bits that allow the given growth.
number_format choose_format(uint32_t bits, uint32_t growth);

INLINE f64x2 load_pair(const limb *from) { return (f64x2)load128(from); }
INLINE void store_pair(limb *to, f64x2 pair) { store128(to, (u8x16)pair); }

// The pair that lies between two neighbours.
INLINE f64x2 straddle(f64x2 below, f64x2 above) { return __builtin_shufflevector(below, above, 1, 2); }

// Adding this and taking it away again rounds a double below 2^51 to an integer.
#define ROUNDER 0x1.8p52

INLINE void copy_limbs(limb *to, const limb *from, uint32_t count) {
  copy_bytes(to, from, count * sizeof(limb));
}

INLINE void zero_limbs(limb *to, uint32_t count) { zero_bytes(to, count * sizeof(limb)); }

// out = a + factor·b, column by column.
INLINE void add_scaled(limb *out, const limb *a, double factor, const limb *b, uint32_t count) {
  NO_UNROLL for (const limb *end = a + count; a < end; out += BLOCK, a += BLOCK, b += BLOCK) {
    UNROLL for (int k = 0; k < BLOCK; k += 2) {
      store_pair(out + k, load_pair(a + k) + factor * load_pair(b + k));
    }
  }
}

// Turns columns into limbs, modulo B^count. That keeps any value below 0.48·B^count. `out` may be `columns`.
void carry(const number_format *format, limb *out, const limb *columns, uint32_t count);

// Does that, in place, from column `from`. Those below are left under 2^54/B, which is enough to add to.
void carry_above(const number_format *format, limb *columns, uint32_t from, uint32_t count);

// Reads little-endian bytes into `count` limbs, which must have two bits to spare.
void limbs_from_bytes(const number_format *format, limb *out, uint32_t count, const uint8_t *from,
                      uint32_t bytes);

// Writes the value of `count` columns as little-endian bytes. It must fit them, and not be negative.
void columns_to_bytes(const number_format *format, uint8_t *out, uint32_t bytes, const limb *columns,
                      uint32_t count);

// 1 if the value of the columns is negative, and otherwise 0.
double is_negative(const number_format *format, const limb *columns, uint32_t count);

// Hands out pieces of the module's heap. Once memory has run out, it gives NULL.
typedef struct {
  size_t used;
} arena;

limb *take_limbs(arena *memory, size_t count);
