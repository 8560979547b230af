// Toom-Cook multiplication at the points 0, 1, -1, 2 and ∞.
#include "toom3.h"

#include "../bignum/product.h"

INLINE void evaluate(limb *out, const limb *parts, uint32_t third, double point) {
  for (uint32_t at = 0; at < third; at += 2) {
    const f64x2 upper = load_pair(parts + third + at) + point * load_pair(parts + 2 * third + at);
    store_pair(out + at, load_pair(parts + at) + point * upper);
  }
}

void toom3(limb *out, const limb *a, const limb *b, uint32_t count, limb *scratch) {
  static const double points[3] = {1, -1, 2};
  const uint32_t third = third_of(count), length = 2 * third;
  limb *a_value = scratch, *b_value = scratch + third, *inner = scratch + length;
  schoolbook(out, NULL, a, b, third);
  schoolbook(out + 2 * length, NULL, a + length, b + length, third);
  for (int i = 0; i < 3; i++) {
    evaluate(a_value, a, third, points[i]);
    evaluate(b_value, b, third, points[i]);
    schoolbook(inner + i * length, NULL, a_value, b_value, third);
  }
  // The coefficient of x² goes in its place, and those of x and x³ replace the values at 1 and -1.
  for (uint32_t at = 0; at < length; at += 2) {
    const f64x2 first = load_pair(out + at), last = load_pair(out + 2 * length + at);
    const f64x2 at_one = load_pair(inner + at), at_minus_one = load_pair(inner + length + at);
    const f64x2 odd = (at_one - at_minus_one) * 0.5, second = at_one - odd - first - last;
    const f64x2 third_power =
        (load_pair(inner + 2 * length + at) - first - 4 * second - 16 * last - 2 * odd) / 6;
    store_pair(out + length + at, second);
    store_pair(inner + at, odd - third_power);
    store_pair(inner + length + at, third_power);
  }
  add_scaled(out + third, out + third, 1, inner, 2 * length);
}
