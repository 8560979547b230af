// What every kernel needs: exports, unaligned little-endian access, and wiping.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#elif !defined(EXPORT)
#define EXPORT(name)
#endif

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define UNROLL _Pragma("clang loop unroll(full)")
#define NO_UNROLL _Pragma("clang loop unroll(disable)")

#if __has_feature(address_sanitizer)
// AddressSanitizer does not guard a static that is aligned to more.
#define ALIGNED __attribute__((aligned(32)))
#else
#define ALIGNED __attribute__((aligned(64)))
#endif

INLINE void copy_bytes(void *to, const void *from, size_t bytes) { __builtin_memcpy(to, from, bytes); }

INLINE uint32_t load32(const void *from) {
  uint32_t word;
  copy_bytes(&word, from, sizeof word);
  return word;
}

INLINE uint64_t load64(const void *from) {
  uint64_t word;
  copy_bytes(&word, from, sizeof word);
  return word;
}

INLINE void store32(void *to, uint32_t word) { copy_bytes(to, &word, sizeof word); }
INLINE void store64(void *to, uint64_t word) { copy_bytes(to, &word, sizeof word); }

// For statics, which the optimiser must assume that the host reads. Locals are left to wipe_stack().
INLINE void zero_bytes(void *to, size_t bytes) { __builtin_memset(to, 0, bytes); }

// Clears the whole C stack, whose size build.json sets. Call it only from an export that has no frame.
INLINE void wipe_stack(void) {
#ifdef __wasm__
  extern uint8_t __stack_low[], __stack_high[];
  zero_bytes(__stack_low, (uintptr_t)__stack_high - (uintptr_t)__stack_low);
#endif
}
