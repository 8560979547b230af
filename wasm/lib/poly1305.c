#include "poly1305.h"

#include "simd.h"

#define LIMB_MASK 0x3ffffff
// The 1 that follows a whole block, as a bit of the top limb.
#define BLOCK_END (1 << 24)

INLINE poly1305_number split(uint64_t low, uint64_t high) {
  return (poly1305_number){{low & LIMB_MASK, low >> 26 & LIMB_MASK, (low >> 52 | high << 12) & LIMB_MASK,
                            high >> 14 & LIMB_MASK, high >> 40}};
}

// Brings columns below 2⁶⁴ − 2³⁸ down to limbs below 2²⁶ + 2¹⁵, in two chains that run side by side.
INLINE void carry(uint64_t column[5]) {
  static const int order[] = {3, 0, 4, 1, 2, 0, 3};
  UNROLL for (int step = 0; step < 7; step++) {
    const int i = order[step];
    column[(i + 1) % 5] += (column[i] >> 26) * (i == 4 ? 5 : 1);
    column[i] &= LIMB_MASK;
  }
}

// Sets x to x·r + column. With limbs of x below 2²⁸, the product adds under 2⁵⁹ to a column.
INLINE void multiply_add(uint64_t x[5], const poly1305_number *r, uint64_t column[5]) {
  UNROLL for (int i = 0; i < 5; i++) {
    UNROLL for (int j = 0; j < 5; j++) {
      // What passes 2¹³⁰ comes back times 5.
      column[(i + j) % 5] += x[i] * ((uint64_t)r->limb[j] * (i + j < 5 ? 1 : 5));
    }
  }
  carry(column);
  UNROLL for (int i = 0; i < 5; i++) { x[i] = column[i]; }
}

INLINE void widen(uint64_t x[5], const poly1305_number *number) {
  UNROLL for (int i = 0; i < 5; i++) { x[i] = number->limb[i]; }
}

INLINE void narrow(poly1305_number *number, const uint64_t x[5]) {
  UNROLL for (int i = 0; i < 5; i++) { number->limb[i] = (uint32_t)x[i]; }
}

// Sets sum to (sum + block)·r for each block, with `end` in the top limb of each.
static NOINLINE void horner(poly1305_number *sum, const poly1305_number *r, const uint8_t *data,
                            uint32_t blocks, uint32_t end) {
  uint64_t x[5];
  widen(x, sum);
  NO_UNROLL for (; blocks > 0; blocks--, data += POLY1305_BLOCK_BYTES) {
    const poly1305_number block = split(load64(data), load64(data + 8));
    UNROLL for (int i = 0; i < 5; i++) { x[i] += block.limb[i]; }
    x[4] += end;
    multiply_add(x, r, (uint64_t[5]){0});
  }
  narrow(sum, x);
}

#if HAVE_SIMD
#define STRIDE 8
// Below this many blocks, working out the weights costs more than the vectors save.
#define VECTOR_MIN_BLOCKS 40

// A stride of eight blocks turns the sum into sum·r⁸ + Σ block[i]·r⁸⁻ⁱ. Word j of block i thus has the fixed
// weight r⁸⁻ⁱ·2³²ʲ, so blocks are multiplied just as they are loaded, and a stride needs only one carry.
typedef struct {
  u32x4 weight[STRIDE][5]; // By block and limb, with a lane for each word.
  uint64_t ends[5];        // The columns that the blocks' closing ones add: below 2⁶¹·¹.
  poly1305_number power;   // r⁸
} stride_table;

static NOINLINE void weigh(stride_table *table, const poly1305_number *r) {
  static const uint8_t nothing[POLY1305_BLOCK_BYTES];
  table->power = *r;
  zero_bytes(table->ends, sizeof table->ends);
  NO_UNROLL for (int block = STRIDE - 1;; block--) {
    uint64_t x[5];
    widen(x, &table->power);
    NO_UNROLL for (int word = 0;; word++) {
      UNROLL for (int i = 0; i < 5; i++) {
        store32((uint32_t *)&table->weight[block][i] + word, (uint32_t)x[i]);
      }
      if (word == 3) {
        break;
      }
      // Times 2³² is one limb and six bits up.
      const uint64_t top = x[4];
      UNROLL for (int i = 4; i >= 0; i--) { x[i] = (i > 0 ? x[i - 1] : 5 * top) << 6; }
      carry(x);
    }
    UNROLL for (int i = 0; i < 5; i++) { table->ends[i] += x[i] << 32; }
    if (block == 0) {
      return;
    }
    horner(&table->power, r, nothing, 1, 0);
  }
}

static NOINLINE void take_strides(poly1305_number *sum, const stride_table *table, const uint8_t *data,
                                  uint32_t strides) {
  uint64_t x[5];
  widen(x, sum);
  NO_UNROLL for (; strides > 0; strides--, data += STRIDE * POLY1305_BLOCK_BYTES) {
    u64x2 halves[5] = {0};
    NO_UNROLL for (int block = 0; block < STRIDE; block++) {
      const u32x4 words = (u32x4)load128(data + POLY1305_BLOCK_BYTES * block);
      UNROLL for (int i = 0; i < 5; i++) {
        const u32x4 weight = table->weight[block][i];
        halves[i] += multiply_low32(words, weight) + multiply_high32(words, weight);
      }
    }
    // A column's 32 products come to under 2⁶³·⁰¹.
    uint64_t column[5];
    UNROLL for (int i = 0; i < 5; i++) { column[i] = halves[i][0] + halves[i][1] + table->ends[i]; }
    multiply_add(x, &table->power, column);
  }
  narrow(sum, x);
}
#endif

void poly1305_init(poly1305_state *state, const uint8_t key[32]) {
  *state =
      (poly1305_state){.r = split(load64(key) & 0x0ffffffc0fffffff, load64(key + 8) & 0x0ffffffc0ffffffc)};
  copy_bytes(state->pad, key + 16, 16);
}

NOINLINE void poly1305_blocks(poly1305_state *state, const uint8_t *data, uint32_t blocks) {
#if HAVE_SIMD
  if (blocks >= VECTOR_MIN_BLOCKS) {
    stride_table table;
    weigh(&table, &state->r);
    take_strides(&state->sum, &table, data, blocks / STRIDE);
    data += (blocks - blocks % STRIDE) * POLY1305_BLOCK_BYTES;
    blocks %= STRIDE;
  }
#endif
  horner(&state->sum, &state->r, data, blocks, BLOCK_END);
}

void poly1305_tag(uint8_t tag[16], const poly1305_state *state, const uint8_t *rest, uint32_t bytes) {
  poly1305_number x = state->sum;
  const uint32_t tail = bytes % POLY1305_BLOCK_BYTES;
  horner(&x, &state->r, rest, bytes / POLY1305_BLOCK_BYTES, BLOCK_END);
  if (tail > 0) {
    uint8_t last[POLY1305_BLOCK_BYTES] = {0};
    copy_bytes(last, rest + bytes - tail, tail);
    last[tail] = 1;
    horner(&x, &state->r, last, 1, 0);
  }
  // x is below twice the modulus. Adding 5 carries past 2¹³⁰ just when it must be taken off, which is
  // adding 5.
  uint32_t over = 5;
  UNROLL for (int i = 0; i < 5; i++) { over = (over + x.limb[i]) >> 26; }
  uint64_t word = x.limb[0] + 5 * over;
  UNROLL for (int i = 0; i < 4; i++) {
    word += ((uint64_t)x.limb[i + 1] << (26 - 6 * i)) + state->pad[i];
    store32(tag + 4 * i, (uint32_t)word);
    word >>= 32;
  }
}
