import type { VNode } from 'preact';
import { algorithmName, BACKEND_NAMES } from '../../src/bench/labels.ts';
import type { Row } from '../../src/bench/report.ts';
import type { Backend } from '../../src/bench/settings.ts';
import { Badge } from './Badge.tsx';

export function BackendName({ backend }: { backend: Backend }): VNode {
  return (
    <span class="backend" style={{ '--colour': `var(--${backend})` }}>
      {BACKEND_NAMES[backend]}
    </span>
  );
}

/** Who a row is about: its algorithm, its backend and its labels. */
export function Contender({
  row,
  note,
}: {
  row: Pick<Row, 'algorithm' | 'backend' | 'variant'>;
  note?: string;
}): VNode {
  return (
    <div class="contender">
      <b>{algorithmName(row)}</b>
      <BackendName backend={row.backend} />
      <Badge algorithm={row.algorithm} />
      {note && <small class="note">{note}</small>}
    </div>
  );
}
