// Arithmetic modulo a fixed N. A residue is `format.limbs` limbs of either sign, below about B²·N: only
// residue_to_bytes() reduces it fully.
//
// Reduction takes the first method of Corbo Esposito and Didone ("Some considerations about Java
// implementation of two provably secure pseudorandom bit generators", section 3.2) to its end. They multiply
// the top quarter of a product by a precomputed power of two modulo N. Here each block of the top half has
// such a power, and then each pair of limbs of what still sticks out, so no quotient is ever computed.
#pragma once

#include "product.h"

typedef struct {
  number_format format;
  uint32_t bytes;
  limb *value;
  uint32_t top;      // The index of N's last limb, or of the one after it.
  double reciprocal; // About B^top / N.
  limb *pair_rows;   // Row i is B^(limbs - 2 + 2i) mod N, for i below 4.
  limb *block_rows;  // Row i is B^(limbs + 8i) mod N, for i below limbs / 8.
  limb *wide;        // Working space, of `work_limbs` in all: a product,
  limb *scratch;     // and what add_rows() needs, which is more than one level of karatsuba() does.
  uint32_t work_limbs;
} modulus;

// Builds the tables for N, which is little-endian and has a last byte above 0. False if memory ran out.
int modulus_init(modulus *m, arena *memory, const uint8_t *value, uint32_t bytes, uint32_t growth);

void modulus_wipe(const modulus *m);

// Classical division (Knuth's algorithm D, with signed digits and so with no corrections), in place. The
// remainder is left as columns, within 0.51·N of zero. `quotient` may be NULL, or gets count - top limbs.
// A block of zeros must follow the limbs.
void divide(const modulus *m, limb *quotient, limb *limbs, uint32_t count);

// out = a·B^shift, within 0.51·N of zero. `shift` is at most `format.limbs`.
void shift_reduced(const modulus *m, limb *out, const limb *a, uint32_t shift);

// The residue of a product's limbs, which it overwrites.
void fold(const modulus *m, limb *out, limb *wide);

// In these, `out` may be a factor.
void modular_multiply(const modulus *m, limb *out, const limb *a, const limb *b);
// `factor` is an integer of magnitude at most B.
void modular_scale(const modulus *m, limb *out, const limb *a, double factor);

void residue_from_bytes(const modulus *m, limb *out, const uint8_t *from);
// Writes the number from 0 to N - 1.
void residue_to_bytes(const modulus *m, uint8_t *out, const limb *residue);
