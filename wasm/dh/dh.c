// Diffie-Hellman in a prime field (RFC 2631, section 2.1.1), as src/runtime/agreement-kernel.ts drives it.
// An instance serves one group. All numbers that the host sees are big-endian. Constant time in the secret.
#include "../bignum/power.h"

#define MAX_BYTES 256
#define SECRET_BYTES 32

enum { PEER_VALID, PEER_OUT_OF_RANGE, PEER_OUTSIDE_SUBGROUP };

static uint8_t secret[SECRET_BYTES], value[MAX_BYTES];

static struct {
  uint8_t prime[MAX_BYTES];
  uint8_t generator[MAX_BYTES];
  // The generator's order. For a safe prime it is zeros, as only 1 and p - 1 then have a small order.
  uint8_t order[SECRET_BYTES];
} group;

static modulus field;
static limb *power, *work;

EXPORT(secret) uint8_t *dh_secret(void) { return secret; }
EXPORT(value) uint8_t *dh_value(void) { return value; }
EXPORT(prime) uint8_t *dh_prime(void) { return group.prime; }
EXPORT(generator) uint8_t *dh_generator(void) { return group.generator; }
EXPORT(order) uint8_t *dh_order(void) { return group.order; }

static void reverse_value(uint32_t bytes) {
  for (uint8_t *low = value, *high = value + bytes - 1; low < high; low++, high--) {
    const uint8_t byte = *low;
    *low = *high;
    *high = byte;
  }
}

// Takes the group that the host has written. Returns 0 if memory ran out.
EXPORT(configure) int dh_configure(uint32_t bytes) {
  arena memory = {0};
  copy_bytes(value, group.prime, bytes);
  reverse_value(bytes);
  if (!modulus_init(&field, &memory, value, bytes)) {
    return 0;
  }
  power = take_limbs(&memory, field.n.format.limbs);
  work = take_limbs(&memory, power_work_limbs(&field));
  return work != NULL;
}

// Whether a public number is at most `small`.
static int is_at_most(const uint8_t *number, uint32_t bytes, uint8_t small) {
  uint32_t at = 0;
  while (at < bytes - 1 && number[at] == 0) {
    at++;
  }
  return at == bytes - 1 && number[at] <= small;
}

static int is_below_prime_less_one(void) {
  const uint32_t last = field.n.bytes - 1;
  uint32_t at = 0;
  while (at < last && value[at] == group.prime[at]) {
    at++;
  }
  return value[at] < group.prime[at] - (at == last);
}

static void write_value(void) {
  residue_to_bytes(&field.n, value, power);
  reverse_value(field.n.bytes);
}

static void raise_value(const uint8_t exponent[SECRET_BYTES]) {
  reverse_value(field.n.bytes);
  residue_from_bytes(&field.n, power, value);
  modular_power(&field, power, exponent, SECRET_BYTES, work);
  write_value();
}

static int is_in_subgroup(void) {
  uint8_t peer[MAX_BYTES];
  copy_bytes(peer, value, sizeof peer);
  raise_value(group.order);
  const int is_one = is_at_most(value, field.n.bytes, 1);
  copy_bytes(value, peer, sizeof peer);
  return is_one;
}

EXPORT(publicKey) void dh_public_key(void) {
  if (is_at_most(group.generator, field.n.bytes, 2)) {
    power_of_two(&field, power, secret, SECRET_BYTES);
    write_value();
  } else {
    copy_bytes(value, group.generator, sizeof value);
    raise_value(secret);
  }
}

EXPORT(sharedSecret) int dh_shared_secret(void) {
  if (is_at_most(value, field.n.bytes, 1) || !is_below_prime_less_one()) {
    return PEER_OUT_OF_RANGE;
  }
  if (!is_at_most(group.order, SECRET_BYTES, 0) && !is_in_subgroup()) {
    return PEER_OUTSIDE_SUBGROUP;
  }
  raise_value(secret);
  return PEER_VALID;
}

EXPORT(wipe) void dh_wipe(void) {
  zero_bytes(secret, sizeof secret);
  zero_bytes(value, sizeof value);
  zero_limbs(power, field.n.format.limbs);
  zero_limbs(work, power_work_limbs(&field));
  modulus_wipe(&field);
  wipe_stack();
}
