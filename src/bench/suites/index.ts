import { CipherbenchError } from '../../runtime/errors.ts';
import type { Context, Stage, Suite } from '../suite.ts';

const from =
  (load: () => Promise<{ stages(context: Context): Promise<Stage[]> }>): Suite['stages'] =>
  async (context) =>
    (await load()).stages(context);

export const suites: Suite[] = [
  {
    id: 'quick',
    title: 'Quick',
    description: 'The safe choices and one of each algorithm, on small and large messages.',
    seconds: 25,
    longSeconds: 60,
    stages: from(() => import('./quick.ts')),
  },
  {
    id: 'full',
    title: 'Full',
    description: 'Every listed algorithm, backend, operation and size, with module sizes and cold starts.',
    seconds: 600,
    longSeconds: 3600,
    stages: from(() => import('./full.ts')),
  },
  {
    id: 'custom',
    title: 'Custom',
    description: 'Your choice of algorithms, backends, operations and sizes.',
    seconds: 30,
    stages: from(() => import('./custom.ts')),
  },
  {
    id: 'seal',
    title: 'Authenticated encryption',
    description: 'seal and open beside WebCrypto, noble and libsodium.js, at every size.',
    seconds: 40,
    stages: from(() => import('./seal.ts')),
  },
  {
    id: 'quad',
    title: 'QUAD',
    description: 'The ways to evaluate QUAD, their tables, and every field and size.',
    seconds: 90,
    stages: from(() => import('./quad.ts')),
  },
  {
    id: 'bignum',
    title: 'Big numbers',
    description: 'The products and modular reductions behind RSAPRG, beside BigInt.',
    seconds: 45,
    stages: from(() => import('./bignum.ts')),
  },
  {
    id: 'agreement',
    title: 'Key agreement',
    description: 'Key generation and agreement, against estimated bits of security.',
    seconds: 30,
    stages: from(() => import('./agreement.ts')),
  },
  {
    id: 'process',
    title: 'Full process',
    description: 'From both parties’ key generation to the decrypted message.',
    seconds: 30,
    stages: from(() => import('./process.ts')),
  },
  {
    id: 'gpu',
    title: 'GPU',
    description: 'QUAD on WebGPU beside the CPU, for one stream and for many.',
    seconds: 90,
    stages: from(() => import('./gpu.ts')),
  },
  {
    id: 'cores',
    title: 'All cores',
    description: 'Independent streams on one worker, then on more.',
    seconds: 20,
    stages: from(() => import('./cores.ts')),
  },
  {
    id: 'endurance',
    title: 'Endurance',
    description: 'Throughput over minutes, which shows throttling, and the battery’s drain.',
    seconds: 180,
    longSeconds: 1800,
    stages: from(() => import('./endurance.ts')),
  },
  {
    id: 'paper-mad2',
    title: 'MaD2',
    description: 'Cycles for each byte against RC4 and HC-128, and NIST’s tests on 1,000 sequences.',
    seconds: 60,
    longSeconds: 600,
    stages: from(() => import('./paper-mad2.ts')),
  },
  {
    id: 'paper-qeep',
    title: 'QEEP',
    description:
      'Our QEEP against software and hardware AES, its code size and NIST’s tests. The long form adds energy.',
    seconds: 45,
    longSeconds: 3000,
    stages: from(() => import('./paper-qeep.ts')),
  },
  {
    id: 'paper-qp-suite',
    title: 'The QP suite',
    description: 'Our QP-CONJ and QP-DYN against DH, ECDH, RSA, RC4 and AES, and NIST’s tests.',
    seconds: 60,
    longSeconds: 600,
    stages: from(() => import('./paper-qp-suite.ts')),
  },
  {
    id: 'paper-rsaprg-quad',
    title: 'RSAPRG and QUAD',
    description: 'The products and reductions behind RSAPRG, QUAD’s tables, and the expander w.',
    seconds: 45,
    longSeconds: 180,
    stages: from(() => import('./paper-rsaprg-quad.ts')),
  },
  {
    id: 'paper-quad-gpu',
    title: 'QUAD on a GPU',
    description: 'One QUAD stream on the GPU, plain and optimised, beside the CPU.',
    seconds: 60,
    longSeconds: 900,
    stages: from(() => import('./paper-quad-gpu.ts')),
  },
];

export function suiteById(id: string): Suite {
  const suite = suites.find((candidate) => candidate.id === id);
  if (suite) return suite;
  throw new CipherbenchError(
    'bad-value',
    `No suite has the id "${id}". The suites are: ${suites.map((known) => known.id).join(', ')}`,
  );
}
