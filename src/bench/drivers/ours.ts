import { concatBytes } from '@noble/hashes/utils.js';
import { builds } from '../../catalog/entry.ts';
import type { Build, Bytes, Cipher, CipherParams, PreparedKey } from '../../runtime/types.ts';
import type { Driver } from './driver.ts';

export function cipherDriver(cipher: Cipher): Driver {
  const { nonceBytes, maxBytes } = cipher.info;
  const paramsOf = (key: Bytes, nonce: Bytes): CipherParams => ({
    key,
    nonce: nonceBytes > 0 ? nonce : undefined,
  });
  const { prepareKey } = cipher;
  const preparedKeys: PreparedKey[] = [];
  return {
    withKey: (key) => ({
      encrypt: (nonce, data) => cipher.encrypt(paramsOf(key, nonce), data),
      decrypt: (nonce, data) => cipher.decrypt(paramsOf(key, nonce), data),
      stream(nonce) {
        let stream = cipher.encryptor(paramsOf(key, nonce));
        let used = 0;
        return (data, out) => {
          // An endurance run outlasts some keystreams.
          if (used + data.length > maxBytes) [stream, used] = [cipher.encryptor(paramsOf(key, nonce)), 0];
          used += data.length;
          return stream.update(data, out);
        };
      },
    }),
    withPreparedKey:
      prepareKey &&
      ((key) => {
        const prepared = prepareKey(key);
        preparedKeys.push(prepared);
        return {
          encrypt: (nonce, data) => prepared.encrypt({ nonce }, data),
          decrypt: (nonce, data) => prepared.decrypt({ nonce }, data),
        };
      }),
    setup(key, nonce) {
      const stream = cipher.encryptor(paramsOf(key, nonce));
      stream.dispose();
      return stream;
    },
    decryptsAnything: true,
    release() {
      for (const prepared of preparedKeys.splice(0)) prepared.dispose();
      cipher.release();
    },
  };
}

const loadRoot = builds(
  () => import('../../ciphers/index.ts'),
  () => import('../../generated/scalar/ciphers/index.ts'),
);

const loadKernel = builds(
  () => import('../../ciphers/seal/kernel.ts'),
  () => import('../../generated/scalar/ciphers/seal/kernel.ts'),
);

export async function sealDriver(build: Build): Promise<Driver> {
  const [{ seal, open }, { kernel }] = await Promise.all([loadRoot(build), loadKernel(build)]);
  await kernel.preload();
  return {
    withKey: (key) => ({ encrypt: (_, data) => seal(key, data), decrypt: (_, box) => open(key, box) }),
    frame: concatBytes,
    release: () => kernel.release(),
  };
}
