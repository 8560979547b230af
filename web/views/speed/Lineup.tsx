import type { VNode } from 'preact';
import type { Backend } from '../../../src/bench/settings.ts';
import { Card } from '../../components/Card.tsx';
import { BackendName } from '../../components/Contender.tsx';

const LINEUP: [Backend, string][] = [
  ['wasm-simd', 'cipherbench’s kernels, using the processor’s vector instructions.'],
  ['wasm-scalar', 'The same kernels without them, for older browsers.'],
  ['webcrypto', 'Built into the browser, often with AES in hardware.'],
  ['libsodium', 'The libsodium library, compiled to WebAssembly.'],
  ['noble', 'Widely used libraries in plain JavaScript.'],
  ['js', 'cipherbench’s plain versions of ciphers that no library has.'],
];

/** What stands in for the results: who will race, in the colours that the charts use. */
export function Lineup(): VNode {
  return (
    <Card title="The contenders" note="Each must give a known answer on this device before its speed counts.">
      <dl class="tiles lineup">
        {LINEUP.map(([backend, text]) => (
          <div key={backend}>
            <dt>
              <BackendName backend={backend} />
            </dt>
            <dd class="note">{text}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
