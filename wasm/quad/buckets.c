#include "buckets.h"

// Horner's rule on the multipliers' bits: the buckets whose top bit is set are summed, and each is folded
// into the one without that bit.
void empty_buckets(const quad_system *system, uint8_t *buckets, uint32_t bits, const quad_part *part) {
  const uint32_t t = system->t, stride = system->stride;
  const word zero = {0};
  for (uint32_t at = 0; at < part->bytes; at += sizeof(word), buckets += sizeof(word)) {
    word total = load_word(part->sum + at);
    for (uint32_t half = stride << (bits - 1); half >= stride; half /= 2) {
      total = times_x(total, t);
      for (uint8_t *low = buckets; low < buckets + half; low += stride) {
        const word high = load_word(low + half);
        total ^= high;
        add_word(low, high);
        store_word(low + half, zero);
      }
    }
    store_word(buckets, zero);
    store_word(part->sum + at, total);
  }
}

void build_products(const quad_system *system) {
  const uint32_t q = 1 << system->t;
  for (uint32_t a = 1; a < q; a++) {
    for (uint32_t b = 0; b < q; b++) {
      const word doubled = times_x((word){products_of(system, a / 2)[b]}, system->t);
      system->tables[q * a + b] = (uint8_t)(load32(&doubled) ^ a % 2 * b);
    }
  }
}
