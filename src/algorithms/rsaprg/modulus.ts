// Makes RSA moduli: a sieve, and then Miller-Rabin tests in the kernel.

import { checkTablesBuilt, fromLittleEndian, toBigEndian, toLittleEndian } from '../../runtime/bignum.ts';
import { checkCount, checkKind, checkOptions } from '../../runtime/checks.ts';
import type { CipherExports } from '../../runtime/cipher-instance.ts';
import { withHeap } from '../../runtime/heap.ts';
import { Kernel, type KernelSource } from '../../runtime/kernel.ts';
import { randomBytes } from '../../runtime/random.ts';
import { checkExponent, checkModulusBits, DEFAULT_PARAMETERS } from './info.ts';

/** How far `generateModulus` has come. Each candidate is a fresh chance, so no fraction can be given. */
export interface ModulusProgress {
  /** Of the two that it needs. */
  primes: number;
  /** How many candidates it has tested in all. */
  candidates: number;
}

/** How to follow and stop `generateModulus`. */
export interface ModulusOptions {
  /** Stops the search, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each candidate. */
  onProgress?(progress: ModulusProgress): void;
}

export type GenerateModulus = (bits: number, exponent?: number, options?: ModulusOptions) => Promise<bigint>;

interface PowerExports extends CipherExports {
  power(bytes: number): number;
}

const OWNER = 'generateModulus';
/** Here one test takes a good part of a second, and the search minutes. */
const MAX_BITS = 16384;
const SIEVE_LIMIT = 2 ** 16;
const SIEVE_SPAN = 4096;
/** A composite passes one round with a chance below 1/4, and a random one of 1,024 bits below 2⁻⁴⁰. */
const ROUNDS = 8;
/** How long the search may keep the thread before it lets timers and events in. */
const SLICE_MS = 20;

const randomNumber = (bits: number): bigint =>
  BigInt.asUintN(bits, fromLittleEndian(randomBytes(Math.ceil(bits / 8))));
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

function smallOddPrimes(): number[] {
  const isComposite = new Uint8Array(SIEVE_LIMIT);
  const primes: number[] = [];
  for (let n = 3; n < SIEVE_LIMIT; n += 2) {
    if (isComposite[n]) continue;
    primes.push(n);
    for (let multiple = n * n; multiple < SIEVE_LIMIT; multiple += 2 * n) isComposite[multiple] = 1;
  }
  return primes;
}

/**
 * Numbers p ≡ 3 (mod 4) with no small factor and with p − 1 coprime to the exponent, upwards from a random
 * start. Their top two bits are set, so that the product of two has exactly twice the bits.
 */
function* candidates(bits: number, exponent: number): Generator<bigint> {
  const primes = smallOddPrimes();
  for (;;) {
    const start = randomNumber(bits) | (3n << BigInt(bits - 2)) | 3n;
    const hasFactor = new Uint8Array(SIEVE_SPAN);
    for (const prime of primes) {
      let offset = (prime - Number(start % BigInt(prime))) % prime;
      for (; offset < SIEVE_SPAN; offset += prime) hasFactor[offset] = 1;
    }
    const residue = Number((start - 1n) % BigInt(exponent));
    for (let offset = 0; offset < SIEVE_SPAN; offset += 4) {
      if (!hasFactor[offset] && gcd(exponent, residue + offset) === 1) yield start + BigInt(offset);
    }
  }
}

/** One round. As the candidate is 3 modulo 4, it is a single power, which must come to ±1. */
function passesMillerRabin(wasm: PowerExports, candidate: bigint, bits: number): boolean {
  const bytes = Math.ceil(bits / 8);
  const windowOf = (): Uint8Array => new Uint8Array(wasm.memory.buffer, wasm.window(), 3 * bytes);
  windowOf().set(toLittleEndian(candidate, bytes));
  windowOf().set(toLittleEndian(randomNumber(bits - 1) + 2n, bytes), bytes);
  windowOf().set(toBigEndian(candidate >> 1n, bytes), 2 * bytes);
  checkTablesBuilt(OWNER, bytes, wasm.power(bytes));
  const power = fromLittleEndian(windowOf().subarray(bytes, 2 * bytes));
  return power === 1n || power === candidate - 1n;
}

/** Throws if the search is to stop. Now and then it gives the thread up, so that an abort can arrive. */
function pacer(signal: AbortSignal | undefined): () => Promise<void> {
  let sliceStart = Date.now();
  return async () => {
    if (Date.now() - sliceStart >= SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      sliceStart = Date.now();
    }
    signal?.throwIfAborted();
  };
}

/** Two random primes of `bits` each. */
export async function findFactors(
  wasm: PowerExports,
  bits: number,
  exponent: number,
  { signal, onProgress }: ModulusOptions,
): Promise<bigint[]> {
  const pace = pacer(signal);
  const primes: bigint[] = [];
  let tested = 0;
  while (primes.length < 2) {
    // Each prime has its own random start, because two that are close together are easily found.
    for (const candidate of candidates(bits, exponent)) {
      let isPrime = true;
      for (let round = 0; round < ROUNDS && isPrime; round++) {
        await pace();
        isPrime = passesMillerRabin(wasm, candidate, bits);
      }
      if (isPrime) primes.push(candidate);
      tested++;
      onProgress?.({ primes: primes.length, candidates: tested });
      if (isPrime) break;
    }
  }
  return primes;
}

/** A new instance, since testing a prime overwrites a generator's tables. */
export const primeKernel = (source: KernelSource): Kernel<PowerExports, PowerExports> =>
  new Kernel(withHeap(source, OWNER, 0), (wasm) => wasm);

export const generateModulusOn = (source: KernelSource): GenerateModulus =>
  async function generateModulus(bits, exponent = DEFAULT_PARAMETERS.exponent, options = {}) {
    checkCount(OWNER, arguments, 3);
    checkModulusBits(OWNER, 'bits', bits, MAX_BITS);
    checkExponent(OWNER, exponent);
    checkOptions(OWNER, ['signal', 'onProgress'], options);
    const { signal, onProgress } = options;
    checkKind(OWNER, 'signal', signal, 'AbortSignal');
    checkKind(OWNER, 'onProgress', onProgress, 'function');
    const kernel = primeKernel(source);
    await kernel.preload();
    const wasm = kernel.get();
    try {
      const [p, q] = await findFactors(wasm, bits / 2, exponent, { signal, onProgress });
      return p * q;
    } finally {
      new Uint8Array(wasm.memory.buffer).fill(0);
    }
  };
