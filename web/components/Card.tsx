import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  /** A line under the title. */
  note?: ComponentChildren;
  children?: ComponentChildren;
}

/** The top of a view: the question that it answers, and a sentence on how. */
export function Heading({ title, children }: Omit<Props, 'note'>): VNode {
  return (
    <div class="heading">
      <h1>{title}</h1>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Card({ title, note, children }: Props): VNode {
  return (
    <section class="card stack">
      <div>
        <h2>{title}</h2>
        {note && <p class="note">{note}</p>}
      </div>
      {children}
    </section>
  );
}

/** A card that starts folded. */
export function Disclosure({ title, children }: Omit<Props, 'note'>): VNode {
  return (
    <details class="card">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
