// What a report says about each key exchange.
import { sum } from 'simple-statistics';
import { agreementLabels, isTransport } from '../../../src/bench/agreement-labels.ts';
import { type Interval, isTimed, matching, type Report, type Timed } from '../../../src/bench/report.ts';
import { agreementEntries } from '../../../src/catalog/entries.ts';
import type { AlgorithmInfo } from '../../../src/runtime/types.ts';

/** The least that NIST SP 800-57 allows for new keys. */
export const ADEQUATE_BITS = 112;

/** One algorithm on one backend. Its own figure is that of a whole exchange: all of both parties' work. */
export interface Exchange extends Timed {
  info: AlgorithmInfo & { securityBits: number };
  keygen: Timed;
  agree: Timed;
}

const INFOS = [...agreementLabels, ...agreementEntries.map(({ info }) => info)];

/** The bounds add up too, which errs on the wide side. */
export function totalOf(parts: Timed[]): Interval {
  const total = (field: keyof Interval): number => sum(parts.map(({ nsPerOp }) => nsPerOp[field]));
  return { median: total('median'), low: total('low'), high: total('high') };
}

/** Those that have both figures, fastest first. */
export function exchangesIn({ results }: Report): Exchange[] {
  const timed = results.filter(isTimed);
  return matching(timed, { operation: 'agree' })
    .flatMap((agree) => {
      const { algorithm, backend } = agree;
      const [keygen] = matching(timed, { algorithm, backend, operation: 'keygen' });
      const info = INFOS.find(({ id }) => id === algorithm);
      if (!keygen || !info) return [];
      const parts = isTransport(algorithm) ? [keygen, agree] : [keygen, keygen, agree, agree];
      return { ...agree, operation: 'exchange', nsPerOp: totalOf(parts), samples: [], info, keygen, agree };
    })
    .sort((a, b) => a.nsPerOp.median - b.nsPerOp.median);
}

/** Each algorithm's first row, which in a list that is fastest first is its fastest backend. */
export function firstOfEach<Item extends Timed>(rows: Item[]): Item[] {
  return rows.filter((row) => rows.find(({ algorithm }) => algorithm === row.algorithm) === row);
}

export function isAdequate({ algorithm }: Timed): boolean {
  return INFOS.some(({ id, securityBits }) => id === algorithm && securityBits >= ADEQUATE_BITS);
}
