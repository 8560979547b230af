// WebAssembly has no carry-less multiplication, and a comb would read a table at secret addresses.
#include "polynomial.h"

#include "../lib/transpose.h"

#if HAVE_SIMD

// An operand is low + z⁴·high, where both have one nibble in each byte. Two nibbles' product fits a byte, so
// one lookup in a register multiplies 16 nibbles by another. Karatsuba needs three such products.
enum { LOW, HIGH, SUM, PARTS };

INLINE u8x16 low_nibbles(u64x2 x) { return (u8x16)x & 15; }
INLINE u8x16 high_nibbles(u64x2 x) { return (u8x16)((u16x8)x >> 4) & 15; }

// Byte n of tables[i] is n times the nibble that fills lane i of `nibbles`.
INLINE void multiples(u32x4 tables[4], u32x4 nibbles) {
  const u32x4 times2 = nibbles + nibbles, times4 = times2 + times2, times8 = times4 + times4;
  tables[0] = (nibbles & 0xff00ff00) ^ (times2 & 0xffff0000);
  tables[1] = tables[0] ^ times4;
  tables[2] = tables[0] ^ times8;
  tables[3] = tables[1] ^ times8;
  transpose32(tables);
}

// A vector of zeros on each side lets any 16 bytes that overlap the operand be loaded.
typedef u8x16 padded_part[POLYNOMIAL_VECTORS + 2];

// Adds the products of one byte, given its tables, and the 16 bytes of `parts` from `offset`.
INLINE void accumulate(u8x16 sums[PARTS], const u8x16 tables[PARTS], padded_part parts[PARTS], int offset) {
  UNROLL for (int p = 0; p < PARTS; p++) {
    sums[p] ^= lookup16(tables[p], load128((const uint8_t *)parts[p] + (16 + offset)));
  }
}

// Karatsuba's last step. The high lane of `carry` passes the bits that overflow one vector to the next.
INLINE u64x2 join(const u8x16 sums[PARTS], u64x2 *carry) {
  const u64x2 middle = (u64x2)(sums[SUM] ^ sums[LOW] ^ sums[HIGH]), high = (u64x2)sums[HIGH];
  const u64x2 overflow = middle >> 60 ^ high >> 56,
              incoming = __builtin_shufflevector(*carry, overflow, 1, 2);
  *carry = overflow;
  return (u64x2)sums[LOW] ^ middle << 4 ^ high << 8 ^ incoming;
}

INLINE int least(int a, int b) { return a < b ? a : b; }

void polynomial_multiply(wide_polynomial *product, const polynomial *a, const polynomial *b, uint32_t bytes) {
  padded_part parts[PARTS];
  UNROLL for (int v = 0; v < POLYNOMIAL_VECTORS + 2; v++) {
    const u64x2 x = v >= 1 && v <= POLYNOMIAL_VECTORS ? a->vector[v - 1] : (u64x2){0};
    parts[LOW][v] = low_nibbles(x);
    parts[HIGH][v] = high_nibbles(x);
    parts[SUM][v] = low_nibbles(x) ^ high_nibbles(x);
  }

  u8x16 tables[POLYNOMIAL_BYTES][PARTS];
  for (uint32_t j = 0; j < bytes; j += 4) {
    const uint32_t four = load32(b->byte + j);
    const u8x16 once = (u8x16)(u32x4){four, four, four, four};
    const u16x8 twice =
        (u16x8)__builtin_shufflevector(once, once, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
    const u64x2 spread = (u64x2)__builtin_shufflevector(twice, twice, 0, 0, 1, 1, 2, 2, 3, 3);
    u32x4 low[4], high[4];
    multiples(low, (u32x4)low_nibbles(spread));
    multiples(high, (u32x4)high_nibbles(spread));
    UNROLL for (int i = 0; i < 4; i++) {
      tables[j + i][LOW] = (u8x16)low[i];
      tables[j + i][HIGH] = (u8x16)high[i];
      tables[j + i][SUM] = (u8x16)(low[i] ^ high[i]);
    }
  }

  // Byte j of b meets the 16 bytes of a from at − j in the product's vector from `at`, and byte j + 16 meets
  // the same ones in the next. Two vectors at a time therefore share the unaligned loads, which cost the
  // most.
  const int length = (int)bytes;
  u64x2 carry = {0};
  for (int at = 0; at < 2 * length; at += 32) {
    u8x16 sums[2][PARTS] = {0};
    int j = -least(16, length - 1 - at);
    NO_UNROLL for (; j < 0; j++) { accumulate(sums[1], tables[j + 16], parts, at - j); }
    NO_UNROLL for (; j < least(at + 16, length - 16); j++) {
      accumulate(sums[0], tables[j], parts, at - j);
      accumulate(sums[1], tables[j + 16], parts, at - j);
    }
    NO_UNROLL for (; j < least(at + 16, length); j++) { accumulate(sums[0], tables[j], parts, at - j); }
    product->vector[at / 16] = join(sums[0], &carry);
    product->vector[at / 16 + 1] = join(sums[1], &carry);
  }
}

// Squaring puts a zero after each bit.
void polynomial_square(wide_polynomial *square, const polynomial *a, uint32_t bytes) {
  const u8x16 spread = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
  for (uint32_t v = 0; 16 * v < bytes; v++) {
    const u8x16 low = lookup16(spread, low_nibbles(a->vector[v]));
    const u8x16 high = lookup16(spread, high_nibbles(a->vector[v]));
    square->vector[2 * v] =
        (u64x2)__builtin_shufflevector(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    square->vector[2 * v + 1] = (u64x2)__builtin_shufflevector(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12,
                                                               28, 13, 29, 14, 30, 15, 31);
  }
}

#else

// With only every fourth bit of two 32-bit limbs kept, at most 8 terms meet in a column of their integer
// product, so no carry reaches the next column. Two levels of Karatsuba over the four offsets need 9
// products.
#define PARTS 9
#define LIMBS (POLYNOMIAL_BYTES / 4)
#define EVERY_FOURTH 0x1111111111111111

INLINE void split(uint64_t parts[PARTS], uint64_t limb) {
  UNROLL for (int half = 0; half < 3; half++) {
    const uint64_t pair = half == 0 ? limb : half == 1 ? limb >> 2 : limb ^ limb >> 2;
    parts[3 * half] = pair & (uint32_t)EVERY_FOURTH;
    parts[3 * half + 1] = pair >> 1 & (uint32_t)EVERY_FOURTH;
    parts[3 * half + 2] = parts[3 * half] ^ parts[3 * half + 1];
  }
}

// Karatsuba's last step, from the products of the low halves, the high halves and their sums.
INLINE uint64_t join(uint64_t low, uint64_t high, uint64_t sum, int shift) {
  return low ^ (low ^ high ^ sum) << shift ^ high << 2 * shift;
}

void polynomial_multiply(wide_polynomial *product, const polynomial *a, const polynomial *b, uint32_t bytes) {
  const uint32_t limbs = (bytes + 3) / 4;
  uint64_t left[LIMBS][PARTS], right[LIMBS][PARTS];
  for (uint32_t i = 0; i < limbs; i++) {
    split(left[i], load32(a->byte + 4 * i));
    split(right[i], load32(b->byte + 4 * i));
  }

  uint64_t carry = 0;
  for (uint32_t k = 0; k < 2 * limbs; k++) {
    const uint32_t first = k < limbs ? 0 : k - limbs + 1, end = k < limbs ? k + 1 : limbs;
    uint64_t sums[PARTS] = {0}, halves[3];
    NO_UNROLL for (uint32_t i = first; i < end; i++) {
      UNROLL for (int p = 0; p < PARTS; p++) { sums[p] ^= left[i][p] * right[k - i][p]; }
    }
    UNROLL for (int h = 0; h < 3; h++) {
      const uint64_t *three = sums + 3 * h;
      halves[h] = join(three[0] & EVERY_FOURTH, three[1] & EVERY_FOURTH, three[2] & EVERY_FOURTH, 1);
    }
    carry = carry >> 32 ^ join(halves[0], halves[1], halves[2], 2);
    store32((uint8_t *)product + 4 * k, (uint32_t)carry);
  }
}

// Squaring puts a zero after each bit.
void polynomial_square(wide_polynomial *square, const polynomial *a, uint32_t bytes) {
  for (uint32_t i = 0; 4 * i < bytes; i++) {
    uint64_t x = load32(a->byte + 4 * i);
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    square->word[i] = (x | x << 1) & 0x5555555555555555;
  }
}

#endif
