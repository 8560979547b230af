import type { ComponentChildren, VNode } from 'preact';
import { formatBytes } from '../../../src/bench/format.ts';
import { BACKEND_NAMES, choosableAlgorithms } from '../../../src/bench/labels.ts';
import { BACKENDS, CIPHER_OPERATIONS, STANDARD_SIZES } from '../../../src/bench/settings.ts';
import { Chips, type Option, TextField } from '../../components/controls.tsx';
import { useListParam } from '../../state/query.ts';

const ALGORITHMS = choosableAlgorithms.map(({ id, name }) => ({ value: id, label: name }));
const CPU_BACKENDS = BACKENDS.filter((id) => id !== 'webgpu').map((value) => ({
  value,
  label: BACKEND_NAMES[value],
}));
const OPERATIONS = [...CIPHER_OPERATIONS, 'cold-start', 'keygen', 'agree'].map((value) => ({
  value,
  label: value,
}));
const SIZES = STANDARD_SIZES.map(formatBytes).map((label) => ({ value: label.replace(/ B$| /, ''), label }));

interface Props {
  param: string;
  title: string;
  options: Option<string>[];
  /** An example of values that can be typed in besides the options. */
  typed?: string;
}

function Choice({ param, title, options, typed }: Props): ComponentChildren {
  const [values = [], setValues] = useListParam(param);
  const labelOf = (value: string): string | undefined =>
    options.find((option) => option.value === value)?.label;
  const listed = values.filter(labelOf);
  return (
    <details class="choice">
      <summary>
        {title}: <b>{values.map((value) => labelOf(value) ?? value).join(', ') || 'default'}</b>
      </summary>
      <div class="stack">
        <Chips
          label={`Choose ${param}, or none for the default`}
          options={options}
          values={values}
          onChange={setValues}
        />
        {typed && (
          <TextField
            label={`Other ${param}, with commas between`}
            placeholder={typed}
            value={values.filter((value) => !listed.includes(value)).join(', ')}
            onChange={(text) =>
              setValues([
                ...listed,
                ...text
                  .split(',')
                  .map((value) => value.trim())
                  .filter(Boolean),
              ])
            }
          />
        )}
      </div>
    </details>
  );
}

/** The lists that build the custom suite, and narrow any other. */
export function Choices(): VNode {
  return (
    <>
      <Choice param="algorithms" title="Algorithms" options={ALGORITHMS} typed="quad-2-200" />
      <Choice param="backends" title="Backends" options={CPU_BACKENDS} />
      <Choice param="operations" title="Operations" options={OPERATIONS} />
      <Choice param="sizes" title="Message sizes" options={SIZES} typed="1500, 4 MiB" />
    </>
  );
}
