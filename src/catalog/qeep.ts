import type { CipherEntry, Family } from './entry.ts';

export const qeepFamily: Family<CipherEntry> = { listed: [] };
