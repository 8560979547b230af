// The binary matrix rank test, SP 800-22 section 2.5: Gaussian elimination with one matrix in each lane.
#include "sequence.h"

#define ROWS 32
#define LANES (HAVE_SIMD ? 4 : 1)

typedef uint32_t rows __attribute__((vector_size(4 * LANES)));

EXPORT(ranks) const double *randomness_ranks(void) {
  double *counts = new_counts(ROWS + 1);
  const uint32_t matrices = sequence_bits / (ROWS * 32);
  for (uint32_t first = 0; first < matrices; first += LANES) {
    const uint32_t lanes = lesser(matrices - first, LANES);
    rows row[ROWS] = {0}, rank = {0};
    for (uint32_t lane = 0; lane < lanes; lane++) {
      for (uint32_t i = 0; i < ROWS; i++) {
        row[i][lane] = load32(sequence + 4 * ((first + lane) * ROWS + i));
      }
    }
    // Each row clears its lowest set bit from the rows below it, so no row needs to move.
    for (int i = 0; i < ROWS; i++) {
      const rows pivot_row = row[i], pivot = pivot_row & -pivot_row;
      rank -= (rows)(pivot != 0);
      for (int j = i + 1; j < ROWS; j++) {
        row[j] ^= pivot_row & (rows)((row[j] & pivot) == pivot);
      }
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
      counts[rank[lane]]++;
    }
  }
  return counts;
}
