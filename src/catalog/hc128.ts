import type { CipherEntry, Family } from './entry.ts';

export const hc128Family: Family<CipherEntry> = { listed: [] };
