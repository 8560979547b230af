import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';

export interface Option<Value> {
  value: Value;
  label: string;
}

interface OneOf<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

/** A switch between two to four short options. */
export function Segmented<Value extends string>(props: OneOf<Value>): VNode {
  const group = useId();
  return (
    <fieldset class="field" disabled={props.disabled}>
      <legend>{props.label}</legend>
      <div class="segmented">
        {props.options.map(({ value, label }) => (
          <label key={value}>
            <input
              type="radio"
              name={group}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The same choice, for many or long options. */
export function Select<Value extends string>(props: OneOf<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

interface AnyOf<Value> {
  label: string;
  options: readonly Option<Value>[];
  values: readonly Value[];
  onChange(values: Value[]): void;
}

/** Any number of options. */
export function Chips<Value extends string>({ label, options, values, onChange }: AnyOf<Value>): VNode {
  const toggle = (value: Value): void =>
    onChange(values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="chips">
        {options.map(({ value, label }) => (
          <label key={value}>
            <input type="checkbox" checked={values.includes(value)} onChange={() => toggle(value)} />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface TextProps {
  label: string;
  type?: 'text' | 'number';
  placeholder?: string;
  value: string;
  /** Called when the user leaves the field or presses Enter. */
  onChange(value: string): void;
}

export function TextField({ label, type = 'text', placeholder, value, onChange }: TextProps): VNode {
  const id = useId();
  // A render in mid-run must not undo what is being typed.
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type={type as 'text'}
        placeholder={placeholder}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
