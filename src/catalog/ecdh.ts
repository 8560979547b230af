import type { AgreementEntry, Family } from './entry.ts';

export const ecdhFamily: Family<AgreementEntry> = { listed: [] };
