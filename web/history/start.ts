/** Runs once, before the first render and before any run starts. */
export function startHistory(): void {}
