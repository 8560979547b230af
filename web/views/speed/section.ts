import type { Unit } from '../../../src/bench/format.ts';
import type { Report, Timed } from '../../../src/bench/report.ts';

/** What each chart of the speed view draws from. */
export interface SectionProps {
  report: Report;
  /** The report's results that have a figure. */
  timed: Timed[];
  unit: Unit;
}
