// The random walk of SP 800-22 sections 2.13 to 2.15: a step up for each one, and down for each zero.
#include "sequence.h"

#define VISIT_REACH 9
#define VISIT_STATES (2 * VISIT_REACH + 1)
#define CYCLE_REACH 4
#define CYCLE_STATES (2 * CYCLE_REACH + 1)
#define CYCLE_CLASSES 6
#define STRIDE 32

typedef struct {
  uint32_t visits[VISIT_STATES];
  // The visits when this cycle began.
  uint32_t earlier[VISIT_STATES];
  uint32_t cycles;
  double *classes;
} excursions;

static void end_cycle(excursions *walk) {
  walk->cycles++;
  for (int state = 0; state < CYCLE_STATES; state++) {
    const int i = state + VISIT_REACH - CYCLE_REACH;
    walk->classes[state * CYCLE_CLASSES + lesser(walk->visits[i] - walk->earlier[i], CYCLE_CLASSES - 1)]++;
    walk->earlier[i] = walk->visits[i];
  }
}

EXPORT(walk) const double *randomness_walk(void) {
  double *counts = new_counts(4 + VISIT_STATES + CYCLE_STATES * CYCLE_CLASSES);
  excursions walk = {.classes = counts + 4 + VISIT_STATES};
  int32_t position = 0, highest = 0, lowest = 0;
  for (uint32_t at = 0; at < sequence_bits; at += STRIDE) {
    const uint32_t bits = (uint32_t)bits_at(at);
    const int32_t steps = (int32_t)lesser(sequence_bits - at, STRIDE), ups = __builtin_popcount(bits);
    const int32_t top = position + ups, bottom = position - (steps - ups);
    // Most strides can neither set a record nor come near zero.
    if (top <= highest && bottom >= lowest && (bottom > VISIT_REACH || top < -VISIT_REACH)) {
      position += 2 * ups - steps;
      continue;
    }
    for (int32_t step = 0; step < steps; step++) {
      position += 2 * (int32_t)(bits >> step & 1) - 1;
      highest = position > highest ? position : highest;
      lowest = position < lowest ? position : lowest;
      if (position >= -VISIT_REACH && position <= VISIT_REACH) {
        walk.visits[position + VISIT_REACH]++;
        if (position == 0) {
          end_cycle(&walk);
        }
      }
    }
  }
  if (position != 0) {
    end_cycle(&walk);
  }
  counts[0] = position;
  counts[1] = highest;
  counts[2] = lowest;
  counts[3] = walk.cycles;
  for (int i = 0; i < VISIT_STATES; i++) {
    counts[4 + i] = walk.visits[i];
  }
  return counts;
}
