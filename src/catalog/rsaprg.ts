import type { CipherEntry, Family } from './entry.ts';

export const rsaprgFamily: Family<CipherEntry> = { listed: [] };
