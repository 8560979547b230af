// A module's size, and the time from its inlined text to the end of a first call.

import { findAgreement, findCipher } from '../../catalog/entries.ts';
import { kernelSources } from '../../generated/kernels.ts';
import { sealInfo } from '../../info/seal.ts';
import { randomBytes } from '../../runtime/random.ts';
import type { Build } from '../../runtime/types.ts';
import { buildOf, WASM_BACKENDS } from '../contenders.ts';
import type { Case, Context, Subject } from '../suite.ts';
import { agreementCases } from './agreement.ts';
import { cipherCase } from './cipher.ts';

/** Engines cache compiled modules by their bytes, so each start gets a custom section of its own. */
function disguised(binary: string): string {
  const name = String.fromCharCode(...randomBytes(8).map((byte) => byte & 0x7f));
  return btoa(`${binary}\0\x09\x08${name}`);
}

async function prepare(firstUse: Case, kernel: string, build: Build, context: Context): Promise<Subject> {
  const { default: source } = await kernelSources[`${build}/${kernel}`]();
  const subject = await firstUse.prepare(context);
  const { base64, module } = source;
  const binary = atob(base64);
  return {
    ...subject,
    oneOff: true,
    details: { moduleBytes: binary.length },
    call() {
      Object.assign(source, { base64: disguised(binary), module: undefined });
      try {
        // Disposing of a subject releases its instance, so that the call must compile and instantiate.
        subject.dispose?.();
        return subject.call();
      } finally {
        Object.assign(source, { base64, module });
      }
    },
  };
}

function firstUses(id: string): { kernel: string; cases: Case[] } | undefined {
  const agreement = findAgreement(id);
  if (agreement) {
    const cases = agreementCases([id], ['keygen']).filter(({ backend }) =>
      WASM_BACKENDS.some((ours) => ours === backend),
    );
    return { kernel: agreement.kernel, cases };
  }
  const cipher = id === sealInfo.id ? { info: sealInfo, kernel: 'seal' } : findCipher(id);
  if (!cipher) return undefined;
  const algorithm = cipher.info.id;
  return {
    kernel: cipher.kernel,
    cases: WASM_BACKENDS.map((backend) =>
      cipherCase({ algorithm, backend, operation: 'encrypt', bytes: 64 }, { unprepared: true }),
    ),
  };
}

/** One pair of cases for each module, through the first of `ids` that uses it. */
export function coldStartCases(ids: string[]): Case[] {
  const uses = ids.flatMap((id) => firstUses(id) ?? []);
  return uses
    .filter(({ kernel }, index) => uses.findIndex((use) => use.kernel === kernel) === index)
    .flatMap(({ kernel, cases }) =>
      cases.map((firstUse) => ({
        ...firstUse,
        operation: 'cold-start',
        bytes: 0,
        prepare: (context: Context) => prepare(firstUse, kernel, buildOf(firstUse.backend), context),
      })),
    );
}
