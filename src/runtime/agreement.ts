// The public face of every key agreement: it checks arguments, and leaves the arithmetic to a core.
import { checkSized } from './checks.ts';
import { CipherbenchError } from './errors.ts';
import type { Agreement, AgreementInfo, Bytes, Loadable } from './types.ts';

/** Which byte strings of the right length are secrets. All implementations of an algorithm share one. */
export interface SecretRule {
  /** Completes "the secret must …", such as "be from 1 to the group's order less 1". */
  expected: string;
  accepts(secret: Uint8Array): boolean;
  /** Clears the bits of a random draw that no secret has, where `accepts` would refuse most draws. */
  trim?(draw: Uint8Array): void;
}

/** An implementation of a key agreement. Lengths and the secret have been checked. */
export interface AgreementCore extends Partial<Loadable> {
  secrets: SecretRule;
  publicKey(secret: Uint8Array): Bytes;
  /** Throws `badPeerKey` if the peer's key is invalid. */
  sharedSecret(secret: Uint8Array, peerPublicKey: Uint8Array): Bytes;
}

/** `fault` completes "the peer's public key must …", such as "lie on the curve, got a point off it". */
export function badPeerKey({ id }: AgreementInfo, fault: string): CipherbenchError {
  return new CipherbenchError('bad-value', `${id}: the peer's public key must ${fault}`);
}

export function defineAgreement(info: AgreementInfo, core: AgreementCore): Agreement {
  const { id, secretBytes, publicKeyBytes } = info;
  const { secrets } = core;
  // Handing a new array to the system makes V8 move it off its heap, which costs as much as the draw.
  const draw = new Uint8Array(secretBytes);

  function checkSecret(secret: Uint8Array): void {
    checkSized(id, 'secret', secret, secretBytes);
    if (secrets.accepts(secret)) return;
    throw new CipherbenchError('bad-value', `${id}: secret must ${secrets.expected}, got one that does not`);
  }

  return {
    info,
    generateSecret() {
      do {
        crypto.getRandomValues(draw);
        secrets.trim?.(draw);
      } while (!secrets.accepts(draw));
      const secret = draw.slice();
      draw.fill(0);
      return secret;
    },
    publicKey(secret) {
      checkSecret(secret);
      return core.publicKey(secret);
    },
    sharedSecret(secret, peerPublicKey) {
      checkSecret(secret);
      checkSized(id, 'peerPublicKey', peerPublicKey, publicKeyBytes);
      return core.sharedSecret(secret, peerPublicKey);
    },
    preload: async () => core.preload?.(),
    release: () => core.release?.(),
  };
}
