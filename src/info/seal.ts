import type { AlgorithmInfo } from '../runtime/types.ts';

export const sealInfo: AlgorithmInfo = {
  id: 'xchacha20-poly1305',
  name: 'XChaCha20-Poly1305',
  fidelity: 'standard',
  security: 'recommended',
  securityReason: 'It keeps data secret, notices any change, and its nonce is long enough to draw at random.',
  constantTime: true,
};
