// Makes a key agreement of a WebAssembly kernel. Between calls, no secret stays in the module's memory.
import { badPeerKey, defineAgreement, type SecretRule } from './agreement.ts';
import { Kernel, type KernelExports, type KernelSource } from './kernel.ts';
import type { Agreement, AgreementInfo, Bytes } from './types.ts';

/** What an agreement kernel exports. The host checks every length, and the secret. */
export interface AgreementExports extends KernelExports {
  /** The address to which the host writes the secret. */
  secret(): number;
  /** The address to which the host writes the peer's key, and from which it reads each result. */
  value(): number;
  publicKey(variant: number): void;
  /** Returns 0, or the number from 1 of what is wrong with the peer's key. */
  sharedSecret(variant: number): number;
  /** Clears the secret, the value, all scratch space and the stack. */
  wipe(): void;
}

interface AgreementInstance {
  wasm: AgreementExports;
  memory: Uint8Array;
  secretAt: number;
  valueAt: number;
}

export type AgreementKernel = Kernel<AgreementExports, AgreementInstance>;

/** An agreement module. `prepare` runs once for each instance, for a kernel that has parameters to load. */
export function agreementKernel<Exports extends AgreementExports>(
  source: KernelSource,
  prepare?: (wasm: Exports) => void,
): AgreementKernel {
  return new Kernel(source, (wasm: AgreementExports) => {
    prepare?.(wasm as Exports);
    wasm.wipe();
    const memory = new Uint8Array(wasm.memory.buffer);
    return { wasm: { ...wasm }, memory, secretAt: wasm.secret(), valueAt: wasm.value() };
  });
}

/** How to drive one of a kernel's agreements. */
export interface AgreementMode {
  variant?: number;
  secrets: SecretRule;
  /** The `badPeerKey` text for each nonzero result of `sharedSecret`, in order. */
  peerFaults: readonly string[];
}

export function kernelAgreement(
  info: AgreementInfo,
  kernel: AgreementKernel,
  { variant = 0, secrets, peerFaults }: AgreementMode,
): Agreement {
  function run(resultBytes: number, secret: Uint8Array, peerPublicKey?: Uint8Array): Bytes {
    const { wasm, memory, secretAt, valueAt } = kernel.get();
    try {
      memory.set(secret, secretAt);
      if (peerPublicKey) {
        memory.set(peerPublicKey, valueAt);
        const fault = wasm.sharedSecret(variant);
        if (fault !== 0) throw badPeerKey(info, peerFaults[fault - 1]);
      } else wasm.publicKey(variant);
      return memory.slice(valueAt, valueAt + resultBytes);
    } finally {
      wasm.wipe();
    }
  }

  return defineAgreement(info, {
    secrets,
    publicKey: (secret) => run(info.publicKeyBytes, secret),
    sharedSecret: (secret, peerPublicKey) => run(info.sharedBytes, secret, peerPublicKey),
    preload: () => kernel.preload(),
    release: () => kernel.release(),
  });
}
