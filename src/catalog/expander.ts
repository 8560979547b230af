import type { CipherEntry, Family } from './entry.ts';

export const expanderFamily: Family<CipherEntry> = { listed: [] };
