import { useEffect, useState } from 'preact/hooks';

/** What `load` gives, once it has. Define `load` outside the component. A failure shows in the view's place. */
export function useLoaded<Value>(load: () => Promise<Value>): Value | undefined {
  const [{ value, error }, setOutcome] = useState<{ value?: Value; error?: unknown }>({});
  useEffect(() => {
    load().then(
      (value) => setOutcome({ value }),
      (error) => setOutcome({ error }),
    );
  }, [load]);
  if (error) throw error;
  return value;
}
