// Planted faults. Each is harmless for an argument of 0, and undefined for 1.
#include "../../wasm/lib/cipher.h"
#include "../../wasm/lib/heap.h"

EXPORT(overrunWindow) int overrun_window(int extra) { return cipher_window()[WINDOW_BYTES - 1 + extra]; }
EXPORT(overrunHeap) int overrun_heap(int extra) { return heap_reserve(1001)[1000 + extra]; }
EXPORT(overflow) int overflow(int extra) { return INT32_MAX + extra; }
