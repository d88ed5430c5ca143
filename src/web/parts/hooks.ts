import { useEffect, useState } from 'preact/hooks';

/** State that is forgotten when `key` changes. */
export function useStateFor<T>(key: unknown): [T | undefined, (value: T | undefined) => void] {
  const [state, setState] = useState<{ key: unknown; value: T | undefined }>();
  return [state?.key === key ? state?.value : undefined, (value) => setState({ key, value })];
}

export interface Outcome<T> {
  value?: T;
  error?: unknown;
  retry(): void;
}

/** Runs `work` whenever `key` changes. An answer that comes too late is dropped. */
export function useOutcome<T>(key: unknown, work: () => Promise<T>): Outcome<T> {
  const [outcome, setOutcome] = useStateFor<Omit<Outcome<T>, 'retry'>>(key);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    work().then(
      (value) => isWanted && setOutcome({ value }),
      (error) => isWanted && setOutcome({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [key, tries]);
  const retry = (): void => {
    setOutcome(undefined);
    setTries(tries + 1);
  };
  return { ...outcome, retry };
}
