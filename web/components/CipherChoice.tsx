import type { VNode } from 'preact';
import { authenticatedLabels } from '../../src/bench/contenders.ts';
import { labelOf } from '../../src/bench/labels.ts';
import { labelText } from '../../src/bench/table.ts';
import { cipherEntries } from '../../src/catalog/entries.ts';
import { useListParam } from '../state/query.ts';
import { Chips } from './controls.tsx';

const OPTIONS = [...authenticatedLabels, ...cipherEntries.map(({ info }) => info)].map(({ id, name }) => ({
  value: id,
  label: `${name} (${labelText(id)})`,
}));

/** Sets `algorithms` in the address, for a suite that runs any cipher. */
export function CipherChoice({ defaults }: { defaults: string[] }): VNode {
  const [chosen = defaults, setChosen] = useListParam('algorithms');
  return (
    <details class="choice">
      <summary>
        Ciphers <b>{chosen.map((id) => labelOf(id)?.name ?? id).join(', ')}</b>
      </summary>
      <Chips label="Any of" options={OPTIONS} values={chosen} onChange={setChosen} />
    </details>
  );
}
