import type { AgreementEntry, Family } from './entry.ts';

export const dhFamily: Family<AgreementEntry> = { listed: [] };
