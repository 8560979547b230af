// Multiplication modulo a fixed N. A residue is `format.limbs` limbs of either sign, and may exceed N by
// about a limb: only residue_to_bytes() reduces it fully.
//
// Reduction takes the first method of Corbo Esposito and Didone ("Some considerations about Java
// implementation of two provably secure pseudorandom bit generators", section 3.2) to its end. They multiply
// the top quarter of a product by a precomputed power of two modulo N. Here each block of the top half has
// such a power, and then each limb of the block that still sticks out, so no quotient is ever computed.
#pragma once

#include "divisor.h"
#include "rows.h"

typedef struct {
  divisor n;
  row_table block_rows; // Row i is B^(low_limbs + 7 + 8i) mod N.
  limb *limb_rows;      // Row i is B^(low_limbs + i) mod N, for i below 8. A block of each lies in turn.
  uint32_t first_round; // How many limbs above those places fold() starts.
  limb *scratch;
  uint32_t scratch_limbs;
} modulus;

// Builds the tables, for an N as divisor_init() takes it. Returns 0 if memory ran out.
int modulus_init(modulus *m, arena *memory, const uint8_t *value, uint32_t bytes);

void modulus_wipe(const modulus *m);

// Sets `n.wide` to the columns of the product of two residues. `scratch` is as karatsuba() needs it.
void multiply_residues(const divisor *n, const limb *a, const limb *b, limb *scratch);

// The residue of the product in `n.wide`, which it overwrites.
void fold(const modulus *m, limb *out);

// In these, `out` may be a factor.
void modular_multiply(const modulus *m, limb *out, const limb *a, const limb *b);
// `factor` is an integer of magnitude at most B.
void modular_scale(const modulus *m, limb *out, const limb *a, double factor);
