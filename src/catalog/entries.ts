import { CipherbenchError } from '../runtime/errors.ts';
import { aesFamily } from './aes.ts';
import { chacha20Family } from './chacha20.ts';
import { dhFamily } from './dh.ts';
import { ecdhFamily } from './ecdh.ts';
import type { AgreementEntry, CipherEntry, Family } from './entry.ts';
import { expanderFamily } from './expander.ts';
import { hc128Family } from './hc128.ts';
import { mad2Family } from './mad2.ts';
import { qeepFamily } from './qeep.ts';
import { qpConjFamily } from './qp-conj.ts';
import { qpDynFamily } from './qp-dyn.ts';
import { quadFamily } from './quad.ts';
import { rc4Family } from './rc4.ts';
import { rsaprgFamily } from './rsaprg.ts';

const cipherFamilies: Family<CipherEntry>[] = [
  chacha20Family,
  aesFamily,
  hc128Family,
  rc4Family,
  mad2Family,
  quadFamily,
  rsaprgFamily,
  expanderFamily,
  qpDynFamily,
  qeepFamily,
];

const agreementFamilies: Family<AgreementEntry>[] = [dhFamily, ecdhFamily, qpConjFamily];

export const cipherEntries: CipherEntry[] = cipherFamilies.flatMap((family) => family.listed);
export const agreementEntries: AgreementEntry[] = agreementFamilies.flatMap((family) => family.listed);
export const quickCipherIds: string[] = cipherFamilies.flatMap((family) => family.quick ?? []);

function find<Member extends { info: { id: string } }>(
  families: Family<Member>[],
  id: string,
): Member | undefined {
  for (const family of families) {
    const member = family.listed.find(({ info }) => info.id === id) ?? family.find?.(id);
    if (member) return member;
  }
  return undefined;
}

export const findCipher = (id: string): CipherEntry | undefined => find(cipherFamilies, id);
export const findAgreement = (id: string): AgreementEntry | undefined => find(agreementFamilies, id);

function unknown(kind: string, id: string, listed: { info: { id: string } }[]): never {
  const ids = listed.map(({ info }) => info.id).join(', ');
  throw new CipherbenchError('bad-value', `No ${kind} has the id "${id}". The ids include: ${ids}`);
}

export function cipherEntry(id: string): CipherEntry {
  return findCipher(id) ?? unknown('cipher', id, cipherEntries);
}

export function agreementEntry(id: string): AgreementEntry {
  return findAgreement(id) ?? unknown('key agreement', id, agreementEntries);
}
