// wasm/lib/heap.h for native builds: one mapping, whose pages the system provides as they are touched.
#define _DEFAULT_SOURCE
#include "../lib/heap.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

// The most that a module's memory may grow to.
#define LIMIT_BYTES ((size_t)1 << 30)
// How far before and after the region AddressSanitizer reports an access.
#define GUARD_BYTES ((size_t)1 << 20)

uint8_t *heap_reserve(size_t bytes) {
  static uint8_t *start;
  static size_t reserved;
  if (bytes > LIMIT_BYTES) {
    return NULL;
  }
  if (!start) {
    uint8_t *mapping = mmap(NULL, LIMIT_BYTES + 2 * GUARD_BYTES, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
      return NULL;
    }
    start = mapping + GUARD_BYTES;
    ASAN_POISON_MEMORY_REGION(mapping, 2 * GUARD_BYTES);
  }
  if (bytes > reserved) {
    ASAN_POISON_MEMORY_REGION(start + reserved, bytes - reserved + GUARD_BYTES);
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    reserved = bytes;
  }
  return start;
}
