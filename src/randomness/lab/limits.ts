export const DEFAULT_BITS = 1_000_000;
/** Below this, no test is reliable. */
export const MIN_BITS = 100;
export const DEFAULT_SEQUENCES = 100;
export const MAX_SEQUENCES = 100_000;
export const MAX_WORKERS = 64;

/** More workers than this mostly wait for the thread that reads and tallies. */
export const workersFor = (cores: number): number => Math.max(1, Math.min(cores, 8));
