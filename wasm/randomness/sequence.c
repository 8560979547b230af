// The heap holds the sequence, then whatever is kept for its length, then scratch memory.
#include "sequence.h"
#include "../lib/heap.h"

#define PADDING_BYTES 32
// Enough scratch memory for every test at its default parameters.
#define USUAL_SCRATCH_BYTES (1 << 20)

uint8_t *sequence;
uint32_t sequence_bits;

static double counts[MAX_COUNTS];
static uint64_t kept_start, scratch_start;

static uint64_t aligned(uint64_t bytes) { return (bytes + 63) & ~(uint64_t)63; }

static uint8_t *heap_from(uint64_t start, uint64_t bytes) {
  uint8_t *heap = start + bytes <= MAX_HEAP_BYTES ? heap_reserve((size_t)(start + bytes)) : NULL;
  return heap ? heap + start : NULL;
}

double *new_counts(uint32_t length) {
  zero_bytes(counts, length * sizeof counts[0]);
  return counts;
}

void *scratch(uint64_t bytes) { return heap_from(scratch_start, bytes); }

void *zeroed_scratch(uint64_t bytes) {
  void *memory = scratch(bytes);
  if (memory) {
    zero_bytes(memory, (size_t)bytes);
  }
  return memory;
}

void *keep(uint64_t bytes) {
  // A 32-bit engine grows memory by copying it, so a large plan should be the last growth.
  void *memory = heap_from(kept_start, bytes + USUAL_SCRATCH_BYTES);
  scratch_start = kept_start + (memory ? aligned(bytes) : 0);
  return memory;
}

void *kept(void) { return scratch_start > kept_start ? sequence + kept_start : NULL; }

EXPORT(reserve) uint8_t *randomness_reserve(uint32_t bits) {
  if (bits != sequence_bits) {
    kept_start = scratch_start = aligned(bits / 8 + PADDING_BYTES);
    sequence_bits = bits;
  }
  sequence = heap_from(0, kept_start);
  return sequence;
}

EXPORT(load) void randomness_load(void) {
  const uint32_t whole_bytes = sequence_bits / 8;
  for (uint32_t at = 0; at <= whole_bytes; at += 8) {
    uint64_t x = load64(sequence + at);
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    store64(sequence + at, (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f));
  }
  sequence[whole_bytes] &= (uint8_t)low_bits(sequence_bits % 8);
  zero_bytes(sequence + whole_bytes + 1, PADDING_BYTES - 1);
}
