// The AES S-box without its constant, as 107 gates on bit slices, 21 deep.
//
// Over the subfield GF(16), a byte x has the coordinates h = Tr(0x67·x) and l = Tr(0xa4·x), where
// Tr(y) = y + y¹⁶. Its inverse is x¹⁶ divided by the norm x¹⁷, which is in GF(16). Each product there takes
// nine ANDs, by two levels of Karatsuba. The coordinates and the wiring come from a randomised search for a
// small and shallow circuit, so single gates have no meaning of their own. Depth costs as much time as size.
#pragma once

#include "block.h"

INLINE void substitute(aes_slice x[8]) {
  // Linear forms of h and l, and of the part of the norm that is linear in the byte.
  const aes_slice t0 = x[0] ^ x[4], t1 = x[1] ^ x[2], t2 = x[4] ^ x[5], t3 = t0 ^ x[1], t4 = t1 ^ x[5];
  const aes_slice t5 = t2 ^ x[7], t6 = t1 ^ t0, t7 = t1 ^ x[3], t8 = t4 ^ x[6], t9 = t5 ^ t6, t10 = t7 ^ t5;
  const aes_slice t11 = t3 ^ t8, t12 = t2 ^ t9, t13 = x[6] ^ t10, t14 = x[3] ^ t11, t15 = t10 ^ t11;
  const aes_slice t16 = t14 ^ t12, t17 = t4 ^ t15, t18 = t14 ^ t2, t19 = t15 ^ t1;

  // The norm: h·l plus that part.
  const aes_slice n0 = t6 & x[6], n1 = t9 & t4, n2 = t5 & t8, n3 = x[7] & t10, n4 = n1 ^ x[2];
  const aes_slice n5 = t12 & t13, n6 = n0 ^ n5, n7 = t14 & t3, n8 = n5 ^ x[6], n9 = t16 & t17, n10 = n4 ^ n6;
  const aes_slice n11 = t18 & t15, n12 = n7 ^ x[0], n13 = n8 ^ t9, n14 = t19 & t11, n15 = n6 ^ t15;
  const aes_slice n16 = t16 ^ n9, n17 = n11 ^ n12, n18 = n13 ^ n14, n19 = n2 ^ n15, n20 = n16 ^ n10;
  const aes_slice n21 = n17 ^ n18, n22 = n19 ^ n12, n23 = n16 ^ n3, n24 = n23 ^ n18;

  // Linear forms of the inverse of the norm.
  const aes_slice d0 = n21 & ~n22, d1 = n21 & n22, d2 = n22 ^ n20, d3 = n20 & ~d0, d4 = n22 & n24;
  const aes_slice d5 = d1 | d2, d6 = n21 & d2, d7 = n24 | d1, d8 = d2 & ~n21, d9 = d3 | d4, d10 = d5 ^ d4;
  const aes_slice d11 = n24 & ~d6, d12 = d7 & ~d8, d13 = d9 ^ d10, d14 = d11 ^ d0, d15 = d14 ^ d9;
  const aes_slice d16 = d13 ^ d12, d17 = d14 ^ d12, d18 = d10 ^ d17;

  // Their products with those of h and l.
  const aes_slice p0 = d9 & t19, p1 = d10 & x[7], p2 = d9 & t11, p3 = d12 & t4, p4 = d10 & t10;
  const aes_slice p5 = d12 & t9, p6 = d13 & t18, p7 = d13 & t15, p8 = d14 & t8, p9 = d14 & t5;
  const aes_slice p10 = d15 & t14, p11 = d16 & t16, p12 = d15 & t3, p13 = d16 & t17, p14 = d17 & x[6];
  const aes_slice p15 = d17 & t6, p16 = d18 & t12, p17 = d18 & t13;

  // Sums of the products, among which are the bits of the result.
  const aes_slice s0 = p0 ^ p1, s1 = p0 ^ p6, s2 = p2 ^ p7, s3 = p8 ^ p3, s4 = p7 ^ p4, s5 = s1 ^ p10;
  const aes_slice s6 = s2 ^ p12, s7 = s3 ^ p13, s8 = s1 ^ p9, s9 = s4 ^ s3, s10 = p15 ^ p5, s11 = s5 ^ p11;
  const aes_slice s12 = p16 ^ s5, s13 = s7 ^ p14, s14 = s8 ^ p15, s15 = s7 ^ p12, s16 = s12 ^ s6;
  const aes_slice s17 = s13 ^ p8, s18 = s14 ^ s12, s19 = s15 ^ s14, s20 = s16 ^ s17, s21 = p17 ^ s16;
  const aes_slice s22 = s11 ^ s20, s23 = s0 ^ s22, s24 = s10 ^ s22;
  x[0] = s23;
  x[1] = s12;
  x[2] = s18;
  x[3] = s9;
  x[4] = s24;
  x[5] = s20;
  x[6] = s19;
  x[7] = s21;
}
