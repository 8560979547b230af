import type { CipherEntry, Family } from './entry.ts';

export const qpDynFamily: Family<CipherEntry> = { listed: [] };
