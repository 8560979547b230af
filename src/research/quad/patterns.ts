// The patterns of wasm/quad/cyclic.c: a few sets of offsets that among them have every distance modulo n.

/** A greedy search: each next offset adds the most new distances. No pattern has over `length` offsets. */
export function coveringPatterns(n: number, length: number): number[][] {
  const distance = (a: number, b: number): number => Math.min(Math.abs(a - b), n - Math.abs(a - b));
  const missing = new Uint8Array(n / 2 + 1).fill(1, 1);
  // An offset may be at the same distance from two members, which counts once.
  const countedIn = new Int32Array(missing.length);
  let trial = 0;
  const patterns: number[][] = [];
  while (missing.includes(1)) {
    const pattern = [0];
    while (pattern.length < length && missing.includes(1)) {
      let best = 0;
      let mostGain = 0;
      for (let offset = 1; offset < n; offset++) {
        let gain = 0;
        trial++;
        for (const member of pattern) {
          const gap = distance(offset, member);
          if (countedIn[gap] !== trial) gain += missing[gap];
          countedIn[gap] = trial;
        }
        if (gain > mostGain) [best, mostGain] = [offset, gain];
      }
      for (const member of pattern) missing[distance(best, member)] = 0;
      pattern.push(best);
    }
    patterns.push(pattern);
  }
  return patterns;
}
