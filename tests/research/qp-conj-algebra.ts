// Textbook matrix algebra over GF(2³¹ − 1) with BigInt, which shares nothing with either implementation.
export const p = 2n ** 31n - 1n;
export const mod = (x) => ((x % p) + p) % p;

function powerBy(times, one, base, exponent) {
  return [...exponent.toString(2)].reduce(
    (x, bit) => (bit === '1' ? times(times(x, x), base) : times(x, x)),
    one,
  );
}
export const scalarPower = (base, exponent) => powerBy((a, b) => (a * b) % p, 1n, base, exponent);

export const identity = (d) =>
  Array.from({ length: d }, (_, i) => Array.from({ length: d }, (_, j) => BigInt(i === j)));
export const times = (a, b) =>
  a.map((row) => b.map((_, j) => row.reduce((sum, x, k) => sum + x * b[k][j], 0n) % p));
export const power = (matrix, exponent) => powerBy(times, identity(matrix.length), matrix, exponent);
export const trace = (matrix) => matrix.reduce((sum, row, i) => sum + row[i], 0n) % p;

/** Gauss-Jordan elimination of the first `columns` columns, which must be independent. */
export function eliminate(matrix, columns) {
  const rows = [...matrix];
  let determinant = 1n;
  for (let c = 0; c < columns; c++) {
    const found = rows.findIndex((row, i) => i >= c && row[c] !== 0n);
    [rows[c], rows[found]] = [rows[found], rows[c]];
    determinant = mod(determinant * rows[c][c] * (found === c ? 1n : -1n));
    const scale = scalarPower(rows[c][c], p - 2n);
    const pivot = rows[c].map((x) => (x * scale) % p);
    for (const [i, row] of rows.entries())
      rows[i] = i === c ? pivot : row.map((x, j) => mod(x - row[c] * pivot[j]));
  }
  return { rows, determinant };
}

export const determinant = (matrix) => eliminate(matrix, matrix.length).determinant;

export function inverse(matrix) {
  const d = matrix.length;
  const beside = identity(d).map((row, i) => [...matrix[i], ...row]);
  return eliminate(beside, d).rows.map((row) => row.slice(d));
}

export const conjugate = (by, matrix) => times(times(by, matrix), inverse(by));

export function rowsOf(entries) {
  const d = Math.sqrt(entries.length);
  return Array.from({ length: d }, (_, i) => [...entries.slice(i * d, i * d + d)].map(BigInt));
}
export const fromBytes = (bytes) => rowsOf(new Uint32Array(bytes.buffer));
export const toBytes = (matrix) => new Uint8Array(Uint32Array.from(matrix.flat(), Number).buffer);
