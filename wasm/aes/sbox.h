// The AES S-box without its constant, as 105 gates on bit slices.
//
// Over the subfield GF(16), a byte x has the coordinates h = Tr(0x67·x) and l = Tr(0xa4·x), where
// Tr(y) = y + y¹⁶. Its inverse is x¹⁶ divided by the norm x¹⁷, which is in GF(16). Each product there takes
// nine ANDs, by two levels of Karatsuba. The coordinates, the XOR networks and the 4-bit inversion are the
// smallest that a randomised search found, so single gates have no meaning of their own.
#pragma once

#include "block.h"

INLINE void substitute(aes_slice x[8]) {
  // Linear forms of h and l, and the part of the norm that is linear in the byte.
  const aes_slice t0 = x[2] ^ x[5], t1 = x[1] ^ t0, t2 = x[6] ^ t1, t3 = x[7] ^ t2, t4 = x[3] ^ t3;
  const aes_slice t5 = x[4] ^ t4, t6 = t0 ^ t4, t7 = x[6] ^ t5, t8 = x[2] ^ t4, t9 = x[0] ^ t6;
  const aes_slice t10 = t1 ^ t9, t11 = x[5] ^ t10, t12 = t7 ^ t9, t13 = t5 ^ t10, t14 = x[2] ^ t13;
  const aes_slice t15 = x[7] ^ t11, t16 = x[7] ^ t14, t17 = x[3] ^ t12, t18 = t8 ^ t15, t19 = t11 ^ t17;
  const aes_slice t20 = x[6] ^ t15;

  // The norm: h·l and that linear part.
  const aes_slice p0 = t14 & x[6], p1 = t18 & t1, p2 = t19 & t2, p3 = t15 & t9, p4 = t11 & t12;
  const aes_slice p5 = x[7] & t7, p6 = t8 & t10, p7 = t17 & t13, p8 = t16 & t5, s0 = p4 ^ p5, s1 = p6 ^ p8;
  const aes_slice s2 = p0 ^ p1, s3 = p3 ^ p4, s4 = p7 ^ p8, s5 = p0 ^ p2, n0 = t20 ^ s0 ^ s1;
  const aes_slice n1 = t4 ^ s2 ^ s1, n2 = t3 ^ s3 ^ s4, n3 = t6 ^ s5 ^ s4;

  // Linear forms of the inverse of the norm.
  const aes_slice d0 = n0 & n3, d1 = n0 & n1, d2 = n2 | d0, d3 = d1 ^ d2, d4 = n1 & n2, d5 = n3 & ~d1;
  const aes_slice d6 = d4 ^ d5, d7 = n3 & d6, d8 = n1 | d0, d9 = d7 ^ d8, d10 = d3 ^ d9, d11 = d6 ^ d9;
  const aes_slice d12 = n0 ^ d8, d13 = n2 & d10, d14 = d12 ^ d13, d15 = d10 ^ d14, d16 = d11 ^ d14;
  const aes_slice d17 = d3 ^ d16;

  // Its products with h and with l.
  const aes_slice z0 = d3 & t14, z1 = d17 & t18, z2 = d16 & t19, z3 = d6 & t15, z4 = d11 & t11;
  const aes_slice z5 = d9 & x[7], z6 = d15 & t8, z7 = d14 & t17, z8 = d10 & t16, z9 = d3 & x[6];
  const aes_slice z10 = d17 & t1, z11 = d16 & t2, z12 = d6 & t9, z13 = d11 & t12, z14 = d9 & t7;
  const aes_slice z15 = d15 & t10, z16 = d14 & t13, z17 = d10 & t5;

  // The sums of those that are the bits of the result.
  const aes_slice b0 = z3 ^ z7, b1 = z8 ^ z4 ^ b0, b2 = z16 ^ b1, b3 = z13 ^ z12 ^ b2;
  const aes_slice b4 = z9 ^ z15 ^ z10 ^ b3, b5 = z6 ^ b0 ^ b4, b6 = z11 ^ z10, b7 = z2 ^ z7 ^ z8 ^ z0;
  x[0] = z5 ^ b5;
  x[1] = b1;
  x[2] = b7;
  x[3] = z14 ^ z12 ^ b6;
  x[4] = z1 ^ z4 ^ z0 ^ b5;
  x[5] = b4;
  x[6] = z15 ^ b2 ^ b6 ^ b7;
  x[7] = z17 ^ b3;
}
