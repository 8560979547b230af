import type { Agreement, AgreementInfo, Build, Cipher, CipherInfo } from '../runtime/types.ts';

/** An algorithm's labels, and how to load its implementations. */
export interface Entry<Info, Algorithm> {
  info: Info;
  /** The folder in `wasm/`. */
  kernel: string;
  load(build: Build): Promise<Algorithm>;
  /** The plain TypeScript version, where no good library has one. */
  reference?(): Promise<Algorithm>;
}

export type CipherEntry = Entry<CipherInfo, Cipher>;
export type AgreementEntry = Entry<AgreementInfo, Agreement>;

/** Algorithms that share a source. */
export interface Family<Member> {
  /** The members that lists show. The contract test and the `full` suite run them all. */
  listed: Member[];
  /** The ids that stand for the family in the `quick` suite. */
  quick?: string[];
  /**
   * A member that is not listed, or the one that an alias such as `quad` means. Throws for an id of this
   * family whose parameters are not allowed.
   */
  find?(id: string): Member | undefined;
}

/** Loads a module or its scalar mirror. Bundlers need both imports spelt out. */
export function builds<Module>(
  simd: () => Promise<Module>,
  scalar: () => Promise<NoInfer<Module>>,
): (build: Build) => Promise<Module> {
  return (build) => (build === 'simd' ? simd() : scalar());
}
