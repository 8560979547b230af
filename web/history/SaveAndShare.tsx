import type { ComponentChildren } from 'preact';
import type { Report } from '../../src/bench/report.ts';

/** Sits under the export buttons whenever a report is on screen. */
export function SaveAndShare(_: { report: Report }): ComponentChildren {
  return null;
}
