// RSAPRG (Steinfeld, Pieprzyk and Wang), as in section 2.2 of Corbo Esposito and Didone, "Some considerations
// about Java implementation of two provably secure pseudorandom bit generators". An instance serves one
// (N, e, r). Constant time in the key.
#include "../bignum/modulus.h"
#include "../lib/cipher.h"

#define MAX_MODULUS_BYTES 6144

typedef struct {
  uint32_t unused_bits; // How many of the low r bits of x are yet to be output.
  uint32_t is_weak;
  uint8_t x[MAX_MODULUS_BYTES];
} rsaprg_state;

static modulus field;
static uint32_t exponent, output_bits;
static limb *base, *power;

// Takes N from the window, little-endian. Returns 0 if memory ran out.
EXPORT(configure) int rsaprg_configure(uint32_t bytes, uint32_t e, uint32_t r) {
  arena memory = {0};
  exponent = e;
  output_bits = r;
  if (!modulus_init(&field, &memory, cipher_window(), bytes)) {
    return 0;
  }
  base = take_limbs(&memory, field.n.format.limbs);
  power = take_limbs(&memory, field.n.format.limbs);
  return power != NULL;
}

static void wipe_numbers(void) {
  zero_limbs(base, field.n.format.limbs);
  zero_limbs(power, field.n.format.limbs);
  modulus_wipe(&field);
}

// Whether x is below 2^(n/2).
static uint32_t is_short(const uint8_t *x) {
  const uint32_t half_bits = 4 * field.n.bytes;
  uint32_t high = x[half_bits / 8] >> half_bits % 8;
  for (uint32_t at = half_bits / 8 + 1; at < field.n.bytes; at++) {
    high |= x[at];
  }
  return (high - 1) >> 31;
}

static void setup(rsaprg_state *state, const cipher_params *params) {
  residue_from_bytes(&field.n, base, params->key);
  add_scaled(power, base, -2, base, field.n.format.limbs);
  residue_to_bytes(&field.n, state->x, power);
  state->is_weak = is_short(state->x);
  residue_to_bytes(&field.n, state->x, base);
  state->is_weak |= is_short(state->x);
  wipe_numbers();
}

static void iterate(uint8_t *x) {
  residue_from_bytes(&field.n, base, x);
  const limb *so_far = base;
  for (int bit = 30 - __builtin_clz(exponent); bit >= 0; bit--, so_far = power) {
    modular_multiply(&field, power, so_far, so_far);
    if (exponent >> bit & 1) {
      modular_multiply(&field, power, power, base);
    }
  }
  residue_to_bytes(&field.n, x, power);
}

// XORs `count` bits of `from` into `to`. It reads up to three bytes past them in `from`.
static void xor_bits(uint8_t *to, uint32_t to_bit, const uint8_t *from, uint32_t from_bit, uint32_t count) {
  while (count > 0) {
    const uint32_t room = 8 - to_bit % 8, step = count < room ? count : room;
    const uint32_t bits = load32(from + from_bit / 8) >> from_bit % 8 & ((1u << step) - 1);
    to[to_bit / 8] ^= (uint8_t)(bits << to_bit % 8);
    to_bit += step;
    from_bit += step;
    count -= step;
  }
}

static void process(rsaprg_state *state, uint8_t *data, uint32_t bytes) {
  for (uint32_t done = 0; done < 8 * bytes;) {
    if (state->unused_bits == 0) {
      iterate(state->x);
      state->unused_bits = output_bits;
    }
    const uint32_t wanted = 8 * bytes - done;
    const uint32_t count = wanted < state->unused_bits ? wanted : state->unused_bits;
    xor_bits(data, done, state->x, output_bits - state->unused_bits, count);
    state->unused_bits -= count;
    done += count;
  }
  wipe_numbers();
}

CIPHER_EXPORTS(rsaprg_state, setup, process)

// Whether the last setup was given a key that must be refused.
EXPORT(isWeak) uint32_t rsaprg_is_weak(void) { return live_state.is_weak; }

// How much of the state this modulus uses.
EXPORT(usedStateBytes) uint32_t rsaprg_used_state_bytes(void) {
  return offsetof(rsaprg_state, x) + field.n.bytes;
}
