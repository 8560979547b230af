// What the kernel counts, straight from the definitions, on strings of 0s and 1s.
export const bitsOf = (bytes, length = 8 * bytes.length) =>
  Array.from(bytes, (byte: number) => byte.toString(2).padStart(8, '0'))
    .join('')
    .slice(0, length);

export const bytesOf = (bits) =>
  Uint8Array.from(bits.match(/.{1,8}/g) ?? [], (byte: string) => Number.parseInt(byte.padEnd(8, '0'), 2));

export const blocksOf = (bits, size) =>
  Array.from({ length: Math.floor(bits.length / size) }, (_, i) => bits.slice(i * size, (i + 1) * size));

export const sum = (values) => values.reduce((all, value) => all + value, 0);
export const ones = (bits) => bits.replaceAll('0', '').length;
export const runsOf = (bits, bit) =>
  bits
    .split(bit === '1' ? '0' : '1')
    .map((run) => run.length)
    .filter(Boolean);
export const matches = (bits, pattern) => bits.match(new RegExp(`(?=${pattern})`, 'g'))?.length ?? 0;

/** How many values are 0, 1, … `cap` or more. */
export function classes(values, cap) {
  const counts = new Array(cap + 1).fill(0);
  for (const value of values) counts[Math.min(value, cap)]++;
  return counts;
}

export function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts.values()];
}

export const cyclicCounts = (bits, width) => {
  const wrapped = bits + bits;
  return tally(Array.from(bits, (_, at) => wrapped.slice(at, at + width)));
};

export function rank(bits) {
  const basis = [];
  for (const text of blocksOf(bits, 32)) {
    const row = basis.reduce((rest, other) => Math.min(rest, (rest ^ other) >>> 0), Number.parseInt(text, 2));
    if (row) basis.push(row);
  }
  return basis.length;
}

export function linearComplexity(bits) {
  let [current, earlier, length, changed] = [[1], [1], 0, -1];
  for (let n = 0; n < bits.length; n++) {
    if (sum(current.map((tap, i) => tap & Number(bits[n - i]))) % 2 === 0) continue;
    const before = current;
    const size = Math.max(current.length, earlier.length + n - changed);
    current = Array.from({ length: size }, (_, i) => before[i] ^ earlier[i - n + changed]);
    if (2 * length <= n) [earlier, length, changed] = [before, n + 1 - length, n];
  }
  return length;
}

export function spectrumBelow(bits, limit) {
  const n = bits.length;
  const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
    Float64Array.from(bits, (_, t) => wave((2 * Math.PI * t) / n)),
  );
  const signs = Int8Array.from(bits, (bit) => (bit === '1' ? 1 : -1));
  let below = 0;
  for (let k = 0; k < n >> 1; k++) {
    let re = 0;
    let im = 0;
    for (let t = 0; t < n; t++) {
      re += signs[t] * cos[(k * t) % n];
      im += signs[t] * sin[(k * t) % n];
    }
    if (re * re + im * im < limit) below++;
  }
  return below;
}

export function templates(width) {
  const all = Array.from({ length: 2 ** width }, (_, value) => value.toString(2).padStart(width, '0')).filter(
    (word) => ![...word].some((_, shift) => shift > 0 && word.startsWith(word.slice(shift))),
  );
  const step = Math.max(1, Math.floor(all.length / 148));
  return all.filter((_, i) => i % step === 0).slice(0, 148);
}

export function walk(bits) {
  let position = 0;
  const path = Array.from(bits, (bit) => (position += bit === '1' ? 1 : -1));
  const cycles = [[]];
  for (const point of path.slice(0, -1)) {
    cycles.at(-1).push(point);
    if (point === 0) cycles.push([]);
  }
  cycles.at(-1).push(position);
  const visits = (points, state) => points.filter((point) => point === state).length;
  const states = (reach) => Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  return [
    ...[position, Math.max(0, ...path), Math.min(0, ...path), cycles.length],
    ...states(9).map((state) => visits(path, state)),
    ...states(4).flatMap((state) =>
      classes(
        cycles.map((cycle) => visits(cycle, state)),
        5,
      ),
    ),
  ];
}

export function lempelZivWords(bits) {
  const words = new Set();
  let word = '';
  for (const bit of bits) {
    word += bit;
    if (words.has(word)) continue;
    words.add(word);
    word = '';
  }
  return words.size + Number(word !== '');
}
