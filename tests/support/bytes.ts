import { createHash } from 'node:crypto';

export const fromHex = (text) => new Uint8Array(Buffer.from(text, 'hex'));
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');
export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const concat = (pieces) => new Uint8Array(Buffer.concat(pieces));

/** The plaintext of the computed vectors. */
export const pattern = (length) => new Uint8Array(length).map((_, i) => i % 251);

/** Random-looking bytes that depend only on the label. */
export const seededBytes = (label, length) =>
  new Uint8Array(createHash('shake256', { outputLength: length }).update(String(label)).digest());

/** A key and, if the cipher has one, a nonce. */
export const paramsFor = (info, label = 'params') => ({
  key: seededBytes(`${label} key`, info.keyBytes),
  nonce: info.nonceBytes > 0 ? seededBytes(`${label} nonce`, info.nonceBytes) : undefined,
});

/** Pipes the pieces through, and collects the output in `received`. */
export async function through(transform, pieces, received = []) {
  for await (const piece of ReadableStream.from(pieces).pipeThrough(transform)) received.push(piece);
  return concat(received);
}
