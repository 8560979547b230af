import type { CipherEntry, Family } from './entry.ts';

export const aesFamily: Family<CipherEntry> = { listed: [] };
