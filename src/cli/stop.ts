const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** One Ctrl-C can arrive twice: from the terminal, and again from `npx`. */
const ECHO_MS = 3000;

/** Aborts at a request to stop, so that the run can keep what it has. A later request ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    controller.abort();
    setTimeout(() => {
      for (const name of SIGNALS) process.off(name, stop);
    }, ECHO_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, stop);
  // Node aborts if it exits with its terminal gone, so a hang-up ends the process as it usually would, but later.
  process.once('SIGHUP', () =>
    process.once('exit', () => process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP')),
  );
  return controller.signal;
}
