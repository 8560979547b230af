import type { CipherEntry, Family } from './entry.ts';

export const rc4Family: Family<CipherEntry> = { listed: [] };
