// ChaCha20 (RFC 8439, section 2.4) and, given a 24-byte nonce, XChaCha20.
#include "../lib/chacha.h"
#include "../lib/cipher.h"

static void setup(chacha_state *state, const cipher_params *params) {
  if (params->nonce_bytes == 24) {
    xchacha_init(state, params->key, params->nonce, params->counter);
  } else {
    chacha_init(state, params->key, params->nonce, params->counter);
  }
}

static void process(chacha_state *state, uint8_t *data, uint32_t bytes) {
  chacha_xor(state, data, bytes / CHACHA_BLOCK_BYTES);
}

CIPHER_EXPORTS(chacha_state, setup, process)
