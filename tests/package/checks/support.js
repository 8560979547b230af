import { createCipheriv, randomBytes } from 'node:crypto';

export const MIB = 2 ** 20;

export const paramsFor = ({ info }) => ({
  key: randomBytes(info.keyBytes),
  nonce: info.nonceBytes > 0 ? randomBytes(info.nonceBytes) : undefined,
});

/** OpenSSL's answer for `chacha20` or an AES id. */
export function openssl(id, { key, nonce }, data) {
  const iv = id === 'chacha20' ? Buffer.concat([Buffer.alloc(4), nonce]) : nonce;
  return createCipheriv(id, key, iv).update(data);
}

export const isSame = (a, b) => Buffer.compare(a, b) === 0;

/** What the process holds on to: objects, array buffers and wasm memory. */
export function liveBytes() {
  // The second collection waits for the first one's buffers to be freed.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
