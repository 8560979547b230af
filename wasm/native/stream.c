// The timed loop of scripts/native/speed.ts. It joins a cipher kernel as one more export.
#include <stdlib.h>

#include "../lib/cipher.h"

// Runs `updates` updates of `pieces` × `piece_bytes` bytes on the live state. Like `stream.update`, each
// reads one buffer and writes another, through the window.
EXPORT(nativeStream) void native_stream(uint32_t updates, uint32_t pieces, uint32_t piece_bytes) {
  static uint8_t *in, *out;
  const size_t bytes = (size_t)pieces * piece_bytes;
  if (!in) {
    in = malloc(bytes);
    out = malloc(bytes);
    for (size_t i = 0; i < bytes; i++) {
      in[i] = (uint8_t)(i % 251);
    }
  }
  uint8_t *window = cipher_window();
  for (uint32_t update = 0; update < updates; update++) {
    for (size_t at = 0; at < bytes; at += piece_bytes) {
      copy_bytes(window, in + at, piece_bytes);
      cipher_process(piece_bytes);
      copy_bytes(out + at, window, piece_bytes);
    }
  }
}
