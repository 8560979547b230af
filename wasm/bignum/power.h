// Powers with secret exponents: fixed windows of four bits, and a table that is read whole each time.
#pragma once

#include "modulus.h"

// One residue, and sixteen at half the size.
INLINE uint32_t power_work_limbs(const modulus *m) { return 9 * m->n.format.limbs; }

// In both, the exponent is big-endian and has at least one byte.

// Raises the residue `x` in place. `work` is left with secrets.
void modular_power(const modulus *m, limb *x, const uint8_t *exponent, uint32_t bytes, limb *work);

// The residue of 2^exponent. A window's power of two is one limb, so only the squarings cost much.
void power_of_two(const modulus *m, limb *out, const uint8_t *exponent, uint32_t bytes);
