import type { Scale } from './units.ts';

export interface BarScale {
  /** Where a value lies along the track, from 0 to 1. */
  at(value: number): number;
  /** How many powers of ten the track spans, if it is logarithmic. */
  decades?: number;
}

/** A track that holds all of `values`, which are positive. A logarithmic one ends on powers of ten. */
export function barScale(scale: Scale, values: number[]): BarScale {
  const most = Math.max(...values);
  const clamp = (fraction: number): number => Math.min(1, Math.max(0, fraction));
  if (scale === 'linear') return { at: (value) => clamp(value / most) };
  // The margin keeps the shortest bar visible.
  const from = Math.floor(Math.log10(Math.min(...values) / 1.2));
  const decades = Math.ceil(Math.log10(most)) - from;
  return { at: (value) => clamp((Math.log10(value) - from) / decades), decades };
}
