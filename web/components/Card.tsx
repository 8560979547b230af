import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  /** A line under the title. */
  note?: ComponentChildren;
  /** Controls: beside the title where there is room, and otherwise under it. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** The top of a view: the question that it answers, and a sentence on how. */
export function Heading({ title, children }: Pick<Props, 'title' | 'children'>): VNode {
  return (
    <div class="heading">
      <h1>{title}</h1>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Card({ title, note, tools, children }: Props): VNode {
  return (
    <section class="card stack">
      <div class="card-head">
        <div>
          <h2>{title}</h2>
          {note && <p class="note">{note}</p>}
        </div>
        {tools && <div class="toolbar">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

/** A card that starts folded. */
export function Disclosure({ title, children }: Pick<Props, 'title' | 'children'>): VNode {
  return (
    <details class="card">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
