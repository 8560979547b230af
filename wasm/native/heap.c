// wasm/lib/heap.h for native builds. Link it last: as in a module, the heap then follows the statics.
#include "../lib/heap.h"

#include <sanitizer/asan_interface.h>

#include "addon.h"

// How far before and after the region AddressSanitizer reports an access.
#define GUARD_BYTES ((size_t)1 << 20)

// The system provides its pages as they are touched.
__attribute__((no_sanitize("address"))) static _Alignas(64) uint8_t space[MAX_HEAP_BYTES + 2 * GUARD_BYTES];
static uint8_t *const start = space + GUARD_BYTES;
static size_t reserved;

uint8_t *heap_reserve(size_t bytes) {
  if (bytes > MAX_HEAP_BYTES) {
    return NULL;
  }
  if (bytes >= reserved) {
    ASAN_POISON_MEMORY_REGION(space, GUARD_BYTES);
    ASAN_POISON_MEMORY_REGION(start + reserved, bytes - reserved + GUARD_BYTES);
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    reserved = bytes;
  }
  return start;
}

uint8_t *heap_end(void) { return start + reserved; }

// Gives the heap back, so that the fuzzer can use this instance as a new one.
EXPORT(clearHeap) void heap_clear(void) {
  zero_bytes(start, reserved);
  ASAN_POISON_MEMORY_REGION(start, reserved);
  reserved = 0;
}
