import type { CipherEntry, Family } from './entry.ts';

export const mad2Family: Family<CipherEntry> = { listed: [] };
