import type { CipherEntry, Family } from './entry.ts';

export const quadFamily: Family<CipherEntry> = { listed: [] };
