/** Resolves at the first SIGINT or SIGTERM. From the call on, neither ends the process. */
export function stopSignal(): Promise<void> {
  // The listeners stay: under npm, Ctrl+C arrives twice, and the second must not cut a drain short.
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}
