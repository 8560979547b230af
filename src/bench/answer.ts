// The plain answer: which safe choice is fastest here.
import { labelOf } from './labels.ts';
import { isTimed, type Report, type Timed } from './report.ts';
import { type Comparison, compare } from './statistics.ts';

/** The fastest authenticated encryption at one size. */
export interface Choice {
  bytes: number;
  winner: Timed;
  /** Those that cannot be told from the winner. */
  ties: Timed[];
  /** The fastest that is clearly slower, and the winner's lead over it. */
  next?: { result: Timed; lead: Comparison };
}

const SMALL_BYTES = 1024;

function choiceAt(bytes: number, results: Timed[], noiseFloor?: number): Choice {
  const [winner, ...others] = results
    .filter((result) => result.bytes === bytes)
    .sort((a, b) => a.nsPerOp.median - b.nsPerOp.median);
  const leads = others.map((result) => ({
    result,
    lead: compare(winner.nsPerOp, result.nsPerOp, noiseFloor),
  }));
  return {
    bytes,
    winner,
    ties: leads.filter(({ lead }) => lead.tie).map(({ result }) => result),
    next: leads.find(({ lead }) => !lead.tie),
  };
}

/** The choice at the smallest size up to 1 KiB, and at the largest size above it. */
export function fastestRecommended({ results, control }: Report): { small?: Choice; large?: Choice } {
  const safe = results
    .filter(isTimed)
    .filter(
      ({ operation, bytes, algorithm }) =>
        operation === 'encrypt' && bytes > 0 && labelOf(algorithm)?.security === 'recommended',
    );
  const sizes = safe.map(({ bytes }) => bytes);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  return {
    small: least <= SMALL_BYTES ? choiceAt(least, safe, control?.floor) : undefined,
    large: most > SMALL_BYTES ? choiceAt(most, safe, control?.floor) : undefined,
  };
}
