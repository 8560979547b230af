import assert from 'node:assert/strict';
import { generateKey, openStream, sealStream } from 'cipherbench';
import { liveBytes, MIB } from './support.js';

const LENGTH = 2048 * MIB;
const piece = new Uint8Array(MIB / 16).fill(1);
const key = generateKey();

let sent = 0;
const source = new ReadableStream({
  pull(controller) {
    if (sent === LENGTH) return controller.close();
    controller.enqueue(piece);
    sent += piece.length;
  },
});

// This counts what the streams hold. The engine decides when to free the chunks that the reader has dropped.
const before = liveBytes();
let received = 0;
for await (const text of source.pipeThrough(sealStream(key)).pipeThrough(openStream(key))) {
  received += text.length;
  if (received % (64 * MIB) > 0) continue;
  const held = liveBytes() - before;
  assert(held < 4 * MIB, `The streams hold ${held} bytes after ${received}`);
}
assert.equal(received, LENGTH);
