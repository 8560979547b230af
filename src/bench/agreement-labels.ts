import type { AlgorithmInfo } from '../runtime/types.ts';

export const agreementLabels: (AlgorithmInfo & { securityBits?: number })[] = [];
