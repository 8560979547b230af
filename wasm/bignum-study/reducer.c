#include "reducer.h"

#include "../bignum/product.h"
#include "toom3.h"

// The limbs below the pieces that are multiplied by powers.
static uint32_t kept_limbs(const reducer *r) { return 2 * r->m.n.format.limbs - r->pieces * r->piece_limbs; }

static void prepare_powers(reducer *r) {
  const divisor *n = &r->m.n;
  const uint32_t piece = r->piece_limbs, kept = kept_limbs(r);
  for (uint32_t i = 0; i < r->pieces; i++) {
    radix_power(n, r->powers[i], kept + i * piece);
  }
  for (uint32_t at = 0; r->pieces == 2 && at < 3 * piece; at += piece) {
    schoolbook(r->power_products + 2 * at, NULL, r->powers[0] + at, r->powers[1] + at, piece);
  }
  const uint32_t folded = piece + n->top + 1;
  r->count = whole_blocks((folded > kept ? folded : kept) + 1);
}

static void prepare_barrett(reducer *r) {
  const divisor *n = &r->m.n;
  r->skipped = (n->top - 1) / BLOCK * BLOCK;
  zero_limbs(n->wide, wide_limbs(n));
  n->wide[r->count] = 1;
  divide(n, r->inverse, n->wide, r->count + 1);
  carry(&n->format, r->inverse, r->inverse, r->count - r->skipped);
}

// out = addend + a·b modulo B^limbs.
static void multiply_low(const reducer *r, limb *out, const limb *addend, const limb *a, uint32_t a_count,
                         const limb *b) {
  const number_format *format = &r->m.n.format;
  multiply_columns(r->scratch, addend, a, a_count, b, format->limbs, 0, format->limbs);
  carry(format, out, r->scratch, format->limbs);
}

// Newton's iteration, which doubles the correct low bits of 1/N each time.
static void prepare_montgomery(const reducer *r) {
  const number_format *format = &r->m.n.format;
  limb *factor = r->m.n.wide;
  r->inverse[0] = 1;
  for (uint32_t bits = 1; bits < format->limbs * format->width; bits *= 2) {
    multiply_low(r, factor, NULL, r->inverse, format->limbs, r->negated);
    factor[0] += 2;
    multiply_low(r, r->inverse, NULL, r->inverse, format->limbs, factor);
  }
}

int reducer_init(reducer *r, arena *memory, reduction method, const uint8_t *value, uint32_t bytes) {
  r->method = method;
  if (method == FOLDING) {
    return modulus_init(&r->m, memory, value, bytes);
  }
  if (!divisor_init(&r->m.n, memory, value, bytes, 1)) {
    return 0;
  }
  const uint32_t count = r->m.n.format.limbs, padded = count + 3 * BLOCK;
  r->negated = take_limbs(memory, count);
  r->inverse = take_limbs(memory, padded);
  r->powers[0] = take_limbs(memory, padded);
  r->powers[1] = take_limbs(memory, padded);
  r->power_products = take_limbs(memory, 2 * padded);
  r->scratch = take_limbs(memory, 3 * padded);
  if (!r->scratch) {
    return 0;
  }
  add_scaled(r->negated, r->negated, -1, r->m.n.value, count);
  r->count = 2 * count;
  if (method == FIRST_METHOD || method == SECOND_METHOD) {
    r->pieces = method == FIRST_METHOD ? 1 : 2;
    r->piece_limbs = method == FIRST_METHOD ? count / 2 / BLOCK * BLOCK : third_of(count);
    prepare_powers(r);
  }
  if (method == MONTGOMERY) {
    prepare_montgomery(r);
  } else if (method != CLASSICAL) {
    prepare_barrett(r);
  }
  return 1;
}

// Leaves the top half of addend + a·b as limbs, at out + count. One block below it stands in for the rest.
static void multiply_high(const number_format *format, limb *out, const limb *addend, const limb *a,
                          const limb *b, uint32_t count) {
  multiply_columns(out, addend, a, count, b, count, count - BLOCK, 2 * count);
  carry(format, out + count - BLOCK, out + count - BLOCK, count + BLOCK);
}

// With signed digits, the quotient is near enough that the remainder is within 0.8·N of zero.
static void barrett(const reducer *r, limb *out) {
  const divisor *n = &r->m.n;
  const uint32_t length = r->count - r->skipped;
  limb *estimate = r->scratch + n->format.limbs;
  multiply_high(&n->format, estimate, NULL, n->wide + r->skipped, r->inverse, length);
  multiply_low(r, out, n->wide, estimate + length, length, r->negated);
}

static void montgomery(const reducer *r, limb *out) {
  const divisor *n = &r->m.n;
  const uint32_t count = n->format.limbs;
  multiply_low(r, out, NULL, n->wide, count, r->inverse);
  multiply_high(&n->format, n->wide, n->wide, out, r->negated, count);
  copy_limbs(out, n->wide + count, count);
}

// Section 3.3: x₀·R₀ + x₁·R₁ = (x₀ + R₁)(x₁ + R₀) - x₀·x₁ - R₀·R₁, for each third of the powers R.
static void add_scalar_products(const reducer *r, const limb *x) {
  const uint32_t piece = r->piece_limbs;
  limb *shared = r->scratch + 2 * piece, *sum = shared + 2 * piece, *left = sum + 2 * piece,
       *right = left + piece;
  schoolbook(shared, NULL, x, x + piece, piece);
  for (uint32_t at = 0; at < 3 * piece; at += piece) {
    add_scaled(left, x, 1, r->powers[1] + at, piece);
    add_scaled(right, x + piece, 1, r->powers[0] + at, piece);
    add_scaled(sum, r->m.n.wide + at, -1, shared, 2 * piece);
    add_scaled(sum, sum, -1, r->power_products + 2 * at, 2 * piece);
    schoolbook(r->m.n.wide + at, sum, left, right, piece);
  }
}

static void shorten(const reducer *r) {
  const divisor *n = &r->m.n;
  const uint32_t piece = r->piece_limbs, count = n->format.limbs;
  limb *top = n->wide + kept_limbs(r);
  copy_limbs(r->scratch, top, r->pieces * piece);
  zero_limbs(top, r->pieces * piece);
  if (r->pieces == 1) {
    multiply_columns(n->wide, n->wide, r->scratch, piece, r->powers[0], count, 0, piece + count);
  } else {
    add_scalar_products(r, r->scratch);
  }
  carry(&n->format, n->wide, n->wide, r->count);
}

void reduce(const reducer *r, limb *out) {
  const divisor *n = &r->m.n;
  if (r->method == FOLDING) {
    fold(&r->m, out);
    return;
  }
  carry(&n->format, n->wide, n->wide, 2 * n->format.limbs);
  if (r->method == CLASSICAL) {
    divide(n, NULL, n->wide, 2 * n->format.limbs);
    carry(&n->format, out, n->wide, n->format.limbs);
  } else if (r->method == MONTGOMERY) {
    montgomery(r, out);
  } else {
    if (r->pieces > 0) {
      shorten(r);
    }
    barrett(r, out);
  }
}
