const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A wrapper such as npm passes Ctrl-C on, so one key press can arrive twice. */
const ECHO_MILLISECONDS = 500;

/** Runs `work` with a signal that Ctrl-C aborts. A second Ctrl-C exits at once. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MILLISECONDS) process.exit(130);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(controller.signal);
  } finally {
    if (!controller.signal.aborted) for (const name of SIGNALS) process.off(name, onSignal);
  }
}
