// Which of a row's stalls it has caused itself, as by its garbage. An interruption, or a collection of everyone's
// garbage, falls on any row alike. So a row's own must be beyond its rivals', and beyond what chance gives.

import { mean, median, sum } from 'simple-statistics';
import type { Reading, Value } from './pace.ts';

/** They must pass the rivals' by both this share of the row's time and so many standard errors. */
const BAR = { share: 0.08, errors: 4 };
/** So many long stalls may be anyone's bad luck, and so may the worse half of the heats. */
const UNLUCKY = 3;

const workOf = (heats: Reading[]): number => sum(heats.map(({ workMs }) => workMs));
const stalledIn = (heats: Reading[]): number => sum(heats.map(({ stallMs }) => stallMs));
const longestFirst = (times: number[]): number[] => times.sort((a, b) => b - a);
const stallsIn = (heats: Reading[]): number[] => longestFirst(heats.flatMap(({ stalls }) => stalls));

/** Of the time stalled in a millisecond of work. Rare stalls miss most rows, so it is a mean, but for the worst row. */
function varianceAmong(rivals: Reading[][]): number {
  const variances = rivals.map((heats) => sum(stallsIn(heats).map((ms) => ms * ms)) / workOf(heats));
  return mean(longestFirst(variances).slice(rivals.length > 2 ? 1 : 0));
}

/** How much longer a row takes for them, as a logarithm. */
export function ownStalls(own: Reading[], rivals: Reading[][]): Value {
  const [usual, variance] =
    rivals.length > 0
      ? [median(rivals.map((heats) => stalledIn(heats) / workOf(heats))), varianceAmong(rivals)]
      : [0, 0];
  const excessOf = (heats: Reading[], excusedMs = 0): number =>
    Math.log((1 + Math.max(0, stalledIn(heats) - excusedMs) / workOf(heats)) / (1 + usual));

  const bar = Math.max(BAR.share, BAR.errors * Math.sqrt(variance / workOf(own)));
  const calmerHeats = [...own]
    .sort((a, b) => b.stallMs - a.stallMs)
    .slice(own.length > 2 ? own.length >> 1 : 0);
  const recurring = Math.min(excessOf(calmerHeats), excessOf(own, sum(stallsIn(own).slice(0, UNLUCKY))));
  // It comes in by degrees, so that a row near the bar does not jump from run to run.
  const weight = 1 - (bar / Math.max(bar, recurring)) ** 2;
  const error = Math.sqrt(sum(own.map((heat) => (excessOf([heat]) - excessOf(own)) ** 2))) / own.length;
  const log = weight * excessOf(own);
  // Near the bar, another run may find none of it, so the interval reaches that far.
  return { log, error: Math.hypot(weight * error, (log * (1 - weight ** 2)) / 2) };
}
