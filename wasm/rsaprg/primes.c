// The modular power with which generateModulus tests primes. It takes over the heap, and so needs an instance
// of its own.
#include "../bignum/power.h"
#include "../lib/cipher.h"

// The window holds a modulus and a base, both little-endian, and a big-endian exponent, of `bytes` each.
// The power replaces the base. Returns 0 if memory ran out.
EXPORT(power) int rsaprg_power(uint32_t bytes) {
  uint8_t *window = cipher_window(), *base = window + bytes;
  arena memory = {0};
  modulus candidate;
  if (!modulus_init(&candidate, &memory, window, bytes)) {
    return 0;
  }
  limb *x = take_limbs(&memory, candidate.n.format.limbs);
  limb *work = take_limbs(&memory, power_work_limbs(&candidate));
  if (!work) {
    return 0;
  }
  residue_from_bytes(&candidate.n, x, base);
  modular_power(&candidate, x, base + bytes, bytes, work);
  residue_to_bytes(&candidate.n, base, x);
  return 1;
}
