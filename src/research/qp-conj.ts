import source from '#wasm/simd/qp-conj';
import { qpConjInfo } from '../info/qp-conj.ts';
import { type AgreementExports, agreementKernel, kernelAgreement } from '../runtime/agreement-kernel.ts';
import { checkCount, checkOptions } from '../runtime/checks.ts';
import { publicSeed } from '../runtime/public-seed.ts';
import type { Agreement } from '../runtime/types.ts';
import { PEER_FAULTS, secrets } from './qp-conj/rules.ts';

/** Which QP-CONJ. Both parties need the same. */
export interface QpConjOptions {
  /** The size of its matrices, from 3 to 12. */
  d: number;
  /** 32 public bytes from which the two public matrices are derived, in place of the package's own. */
  seed?: Uint8Array;
}

interface QpConjExports extends AgreementExports {
  setup(d: number): void;
}

const agreements = new Map<string, Agreement>();

/**
 * QP-CONJ, a **broken** key agreement: the public keys give the shared secret away. It is a reconstruction, and
 * not compatible with the vendor's product. Secret: 8 bytes. Public key and shared secret: 4d² bytes, which is a
 * QP-DYN key of the same d. The same options give the same object.
 * @example
 * import { qpConj } from 'cipherbench/research/qp-conj';
 * const agreement = qpConj({ d: 5 });
 * const [alice, bob] = [agreement.generateSecret(), agreement.generateSecret()];
 * const shared = agreement.sharedSecret(alice, agreement.publicKey(bob));
 */
export function qpConj(options: QpConjOptions): Agreement {
  checkCount('qp-conj', arguments, 1);
  checkOptions('qp-conj', ['d', 'seed'], options);
  const { d } = options;
  const info = qpConjInfo(d);
  const seed = publicSeed(info.id, options.seed);
  const name = [d, seed].join();
  const known = agreements.get(name);
  if (known) return known;

  const kernel = agreementKernel(source, (wasm: QpConjExports) => {
    new Uint8Array(wasm.memory.buffer).set(seed, wasm.value());
    wasm.setup(d);
  });
  const agreement = kernelAgreement(info, kernel, { secrets, peerFaults: Object.values(PEER_FAULTS) });
  agreements.set(name, agreement);
  return agreement;
}
