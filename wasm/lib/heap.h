// Memory for tables whose size is known only at run time. A module has one region, which only grows.
#pragma once

#include "kernel.h"

// The module declares no maximum, which a 32-bit engine would reserve in full, so the limit is here.
#define MAX_HEAP_BYTES ((size_t)1 << 30)

// heap_reserve(bytes) gives the 64-byte-aligned start of the region, now at least that long, or NULL if
// memory has run out. The region keeps its address and its contents, and new bytes are zeros.
// Growing detaches the host's views of the memory.
#ifdef __wasm__
INLINE uint8_t *heap_reserve(size_t bytes) {
  extern uint8_t __heap_base[];
  const uint64_t page_bytes = 65536;
  const uintptr_t start = ((uintptr_t)__heap_base + 63) & ~(uintptr_t)63;
  const size_t needed = (size_t)(((uint64_t)start + bytes + page_bytes - 1) / page_bytes);
  const size_t held = __builtin_wasm_memory_size(0);
  if (bytes > MAX_HEAP_BYTES || (needed > held && __builtin_wasm_memory_grow(0, needed - held) == SIZE_MAX)) {
    return NULL;
  }
  return (uint8_t *)start;
}
#else
// In wasm/native/heap.c, where AddressSanitizer refuses any byte past the largest request.
uint8_t *heap_reserve(size_t bytes);
#endif
