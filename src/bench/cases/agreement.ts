import type { Case } from '../suite.ts';

export function agreementCases(_ids: string[], _operations?: string[]): Case[] {
  return [];
}
