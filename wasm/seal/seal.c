// XChaCha20-Poly1305: RFC 8439, section 2.8, and draft-irtf-cfrg-xchacha, section 2.
#include "seal.h"

#include "../lib/chacha.h"
#include "../lib/poly1305.h"

static ALIGNED seal_io io;

static struct {
  chacha_state cipher;
  poly1305_state mac;
  uint64_t lengths[2]; // Of the associated data and the text.
} message;

EXPORT(io) seal_io *seal_get_io(void) { return &io; }

EXPORT(start) void seal_start(uint32_t domain) {
  uint8_t block[CHACHA_BLOCK_BYTES] = {0};
  xchacha_init(&message.cipher, io.key, io.nonce, 0);
  message.cipher.word[13] = domain;
  chacha_xor(&message.cipher, block, 1);
  poly1305_init(&message.mac, block);
}

static void take_padded(uint32_t bytes) {
  zero_bytes(io.window + bytes, POLY1305_BLOCK_BYTES);
  poly1305_blocks(&message.mac, io.window, (bytes + 15) / POLY1305_BLOCK_BYTES);
}

EXPORT(associate) void seal_associate(uint32_t bytes) {
  take_padded(bytes);
  message.lengths[0] += bytes;
}

EXPORT(authenticate) void seal_authenticate(uint32_t bytes) {
  take_padded(bytes);
  message.lengths[1] += bytes;
}

EXPORT(xor) void seal_xor(uint32_t bytes) {
  chacha_xor(&message.cipher, io.window, (bytes + 63) / CHACHA_BLOCK_BYTES);
}

EXPORT(finish) void seal_finish(uint32_t at) {
  poly1305_tag(io.window + at, &message.mac, (const uint8_t *)message.lengths, sizeof message.lengths);
}

EXPORT(verify) uint32_t seal_verify(void) {
  uint8_t tag[16];
  poly1305_tag(tag, &message.mac, (const uint8_t *)message.lengths, sizeof message.lengths);
  return ((load64(tag) ^ load64(io.tag)) | (load64(tag + 8) ^ load64(io.tag + 8))) == 0;
}

EXPORT(wipe) void seal_wipe(uint32_t bytes) {
  zero_bytes(&io, offsetof(seal_io, window) + bytes + 64);
  zero_bytes(&message, sizeof message);
  wipe_stack();
}
