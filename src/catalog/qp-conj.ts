import type { AgreementEntry, Family } from './entry.ts';

export const qpConjFamily: Family<AgreementEntry> = { listed: [] };
