import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that components and other code can follow. */
export class Store<Value> {
  private value: Value;
  private readonly listeners = new Set<(value: Value) => void>();

  constructor(initial: Value) {
    this.value = initial;
  }

  get(): Value {
    return this.value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Calls `listener` after each `set`. Returns a function that ends this. */
  subscribe(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** The store's value. The component renders again when it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  const [, setSeen] = useState(() => store.get());
  useLayoutEffect(() => {
    const follow = (): void => setSeen(() => store.get());
    follow();
    return store.subscribe(follow);
  }, [store]);
  return store.get();
}
