#include "poly1305.h"

#include "transpose.h"

#define LIMB_MASK 0x3ffffff
// The 1 that follows a whole block, as a bit of the top limb.
#define BLOCK_END (1 << 24)

// Cuts four 32-bit words into limbs. This and CARRY are written for both words and vectors of words.
#define SPLIT(w0, w1, w2, w3)                                                                                \
  {(w0) & LIMB_MASK, ((w0) >> 26 | (w1) << 6) & LIMB_MASK, ((w1) >> 20 | (w2) << 12) & LIMB_MASK,            \
   ((w2) >> 14 | (w3) << 18) & LIMB_MASK, (w3) >> 8}

#define CARRY_STEP(d, from, to, factor) (d[to] += (d[from] >> 26) * factor, d[from] &= LIMB_MASK)

// Brings columns below 2⁶⁰ down to limbs below 2²⁶ + 2¹¹, in two chains that run side by side.
#define CARRY(d)                                                                                             \
  CARRY_STEP(d, 3, 4, 1);                                                                                    \
  CARRY_STEP(d, 0, 1, 1);                                                                                    \
  d[0] += (d[4] >> 26) + ((d[4] >> 26) << 2), d[4] &= LIMB_MASK;                                             \
  CARRY_STEP(d, 1, 2, 1);                                                                                    \
  CARRY_STEP(d, 2, 3, 1);                                                                                    \
  CARRY_STEP(d, 0, 1, 1);                                                                                    \
  CARRY_STEP(d, 3, 4, 1)

// Sets x to (x + block)·r for each block, with `end` in the top limb of each. Limbs of the sum stay below
// 2²⁸.
static NOINLINE void horner(poly1305_number *x, const poly1305_number *r, const uint8_t *data,
                            uint32_t blocks, uint32_t end) {
  uint64_t h[5], factor[9];
  // Column k takes limb i times factor[4 + k − i]: what passes 2¹³⁰ comes back times 5.
  UNROLL for (int i = 0; i < 5; i++) { h[i] = x->limb[i], factor[4 + i] = r->limb[i]; }
  UNROLL for (int i = 0; i < 4; i++) { factor[i] = 5 * factor[5 + i]; }
  NO_UNROLL for (; blocks > 0; blocks--, data += POLY1305_BLOCK_BYTES) {
    const uint32_t m[5] = SPLIT(load32(data), load32(data + 4), load32(data + 8), load32(data + 12));
    uint64_t d[5] = {0};
    h[4] += end;
    UNROLL for (int i = 0; i < 5; i++) {
      UNROLL for (int k = 0; k < 5; k++) { d[k] += (h[i] + m[i]) * factor[4 + k - i]; }
    }
    CARRY(d);
    UNROLL for (int i = 0; i < 5; i++) { h[i] = d[i]; }
  }
  UNROLL for (int i = 0; i < 5; i++) { x->limb[i] = (uint32_t)h[i]; }
}

#if HAVE_SIMD
// Below this many blocks, working out the powers of r costs more than the vectors save.
#define VECTOR_MIN_BLOCKS 16

// Two sums, in lanes 0 and 1, take the even and the odd blocks. A step takes four blocks with one carry:
// (sums + blocks 0, 1)·r⁴ + (blocks 2, 3)·r². The last step weighs them r⁴, r³, r², r, so that the sums add
// up.
static void horner_vector(poly1305_state *state, const uint8_t *data, uint32_t steps) {
  static const uint8_t nothing[POLY1305_BLOCK_BYTES];
  poly1305_number power[4] = {state->r};
  NO_UNROLL for (int i = 1; i < 4; i++) {
    power[i] = power[i - 1];
    horner(&power[i], &state->r, nothing, 1, 0);
  }
  u32x4 h[5], factors[2][9];
  UNROLL for (int i = 0; i < 5; i++) {
    const u32x4 last = {power[3].limb[i], power[2].limb[i], power[1].limb[i], power[0].limb[i]};
    factors[0][4 + i] = __builtin_shufflevector(last, last, 0, 0, 2, 2);
    factors[1][4 + i] = last;
    h[i] = (u32x4){state->sum.limb[i], 0, 0, 0};
  }
  UNROLL for (int i = 0; i < 8; i++) { factors[i / 4][i % 4] = 5 * factors[i / 4][5 + i % 4]; }

  NO_UNROLL for (; steps > 0; steps--, data += 4 * POLY1305_BLOCK_BYTES) {
    const u32x4 *factor = factors[steps == 1];
    u32x4 w[4];
    UNROLL for (int i = 0; i < 4; i++) { w[i] = (u32x4)load128(data + 16 * i); }
    transpose32(w);
    u32x4 m[5] = SPLIT(w[0], w[1], w[2], w[3]);
    m[4] |= BLOCK_END;
    // A column is ten products of a limb below 2²⁷·¹ and a factor below 2²⁸·⁴.
    u64x2 d[5] = {0};
    UNROLL for (int i = 0; i < 5; i++) {
      const u32x4 limb = h[i] + m[i];
      UNROLL for (int k = 0; k < 5; k++) {
        d[k] += multiply_low32(limb, factor[4 + k - i]) + multiply_high32(limb, factor[4 + k - i]);
      }
    }
    CARRY(d);
    UNROLL for (int i = 0; i < 5; i++) {
      h[i] = __builtin_shufflevector((u32x4)d[i], (u32x4){0}, 0, 2, 4, 6);
    }
  }
  uint32_t sum[5];
  UNROLL for (int i = 0; i < 5; i++) { sum[i] = h[i][0] + h[i][1]; }
  CARRY(sum);
  copy_bytes(&state->sum, sum, sizeof sum);
}
#endif

void poly1305_init(poly1305_state *state, const uint8_t key[32]) {
  const uint32_t clamp = 0x0ffffffc;
  *state = (poly1305_state){.r = {SPLIT(load32(key) & 0x0fffffff, load32(key + 4) & clamp,
                                        load32(key + 8) & clamp, load32(key + 12) & clamp)}};
  copy_bytes(state->pad, key + 16, 16);
}

NOINLINE void poly1305_blocks(poly1305_state *state, const uint8_t *data, uint32_t blocks) {
#if HAVE_SIMD
  if (blocks >= VECTOR_MIN_BLOCKS) {
    horner_vector(state, data, blocks / 4);
    data += (blocks & ~3u) * POLY1305_BLOCK_BYTES;
    blocks %= 4;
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
