// The key exchanges that the benchmark takes from WebCrypto and noble. docs/key-agreement.md has the sources.
import type { AlgorithmInfo } from '../runtime/types.ts';

export interface ExchangeLabel extends AlgorithmInfo {
  /** The estimated cost of the best known classical attack, as a power of two. */
  securityBits: number;
  /** One party sends a secret to the other's public key, so only one of them needs a key pair. */
  transport?: boolean;
}

type Strength = Pick<AlgorithmInfo, 'security' | 'securityReason'>;

const ANY_PEER: Strength = {
  security: 'unauthenticated',
  securityReason: 'It keeps the secret from eavesdroppers, but does not prove who the peer is.',
};

function label(id: string, name: string, securityBits: number, strength = ANY_PEER): ExchangeLabel {
  // Neither a browser nor a JavaScript engine promises constant time.
  return { id, name, fidelity: 'standard', ...strength, constantTime: false, securityBits };
}

const transports: ExchangeLabel[] = [
  label('ecies-p256', 'ECIES P-256', 128),
  label('rsa-oaep-1024', 'RSA-OAEP-1024', 80, {
    security: 'legacy',
    securityReason: 'Its 80 bits of security are too few for new keys.',
  }),
  label('rsa-oaep-2048', 'RSA-OAEP-2048', 112),
  label('ml-kem-768', 'ML-KEM-768', 192, {
    security: 'unauthenticated',
    securityReason: 'It is built to resist quantum computers too, but does not prove who the peer is.',
  }),
];

export const agreementLabels: ExchangeLabel[] = [
  label('x25519', 'X25519', 128),
  label('ecdh-p256', 'ECDH P-256', 128),
  label('ecdh-p384', 'ECDH P-384', 192),
  label('ecdh-p521', 'ECDH P-521', 256),
  ...transports.map((info) => ({ ...info, transport: true })),
];

export const isTransport = (id: string): boolean => transports.some((info) => info.id === id);

export const AGREEMENT_OPERATIONS = ['keygen', 'agree'];

/** The rows of a full process have these operations, and their cipher's id as the variant. */
export const PROCESS_OPERATIONS = [
  'process-keygen',
  'process-agree',
  'process-encrypt',
  'process-decrypt',
] as const;
export type ProcessOperation = (typeof PROCESS_OPERATIONS)[number];
