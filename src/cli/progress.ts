const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Redraws a progress bar on standard error, if that is a terminal. */
export function showProgress(fraction: number, text: string): void {
  if (!process.stderr.isTTY) return;
  const filled = Math.round(Math.min(1, fraction) * BAR_WIDTH);
  const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${text}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
