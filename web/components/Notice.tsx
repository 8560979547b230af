import type { ComponentChildren, VNode } from 'preact';

interface Props {
  tone?: 'info' | 'warning' | 'error';
  title?: string;
  children?: ComponentChildren;
}

export function Notice({ tone = 'info', title, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'note'}>
      {title && <strong>{title}</strong>}
      <div>{children}</div>
    </div>
  );
}
