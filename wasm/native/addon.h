// What joins addon.c to a kernel. scripts/native/build.ts writes each kernel's table of exports.
#pragma once

#include <stdint.h>

#define MAX_ARGUMENTS 16

// Arguments and results cross as JavaScript's numbers.
typedef struct {
  const char *name;
  double (*call)(const double arguments[MAX_ARGUMENTS]);
} kernel_export;

// Ends with a null name.
extern const kernel_export kernel_exports[];

// The host's addresses count from the start of the loaded library, which the linker names.
extern uint8_t __ehdr_start[];

static inline void *to_pointer(double address) {
  return address == 0 ? 0 : (void *)((uintptr_t)__ehdr_start + (uintptr_t)address);
}

static inline double to_address(const void *pointer) {
  return pointer ? (double)((uintptr_t)pointer - (uintptr_t)__ehdr_start) : 0;
}

// Where the host's memory ends.
uint8_t *heap_end(void);
