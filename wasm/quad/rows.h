// XOR sums of rows, where every method spends its time.
#pragma once

#include "system.h"

// XORs the part of the row at each offset from `rows` into the part's sum.
void sum_rows(const quad_part *part, const uint8_t *rows, const uint32_t *offsets, uint32_t count);

// Offsets are gathered first and summed later, so that many cache misses are in flight at once.
#define LIST_LENGTH 1024
// How far a writer may run past the room that it asked for.
#define LIST_SLACK 16

typedef struct {
  uint32_t count;
  uint32_t offsets[LIST_LENGTH + LIST_SLACK];
} row_list;

INLINE void flush_rows(row_list *list, const quad_system *system, const quad_part *part) {
  sum_rows(part, system->tables, list->offsets, list->count);
  list->count = 0;
}

// Room for the offsets of `count` more rows of the tables, which is at most LIST_LENGTH.
INLINE uint32_t *add_rows(row_list *list, const quad_system *system, const quad_part *part, uint32_t count) {
  if (list->count + count > LIST_LENGTH) {
    flush_rows(list, system, part);
  }
  list->count += count;
  return list->offsets + list->count - count;
}

// Sets `to` to `a` XOR `b`, and touches no byte past `bytes`.
INLINE void xor_rows(uint8_t *to, const uint8_t *a, const uint8_t *b, uint32_t bytes) {
  uint32_t at = 0;
  NO_UNROLL for (; at + sizeof(word) <= bytes; at += sizeof(word)) {
    store_word(to + at, load_word(a + at) ^ load_word(b + at));
  }
  if (at + 8 <= bytes) {
    store64(to + at, load64(a + at) ^ load64(b + at));
    at += 8;
  }
  NO_UNROLL for (; at < bytes; at++) { to[at] = a[at] ^ b[at]; }
}
