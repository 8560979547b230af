import type { Bytes } from '../../runtime/types.ts';
import { subtle } from '../webcrypto.ts';
import type { Driver } from './driver.ts';

/** AES in CTR, CBC or GCM mode. WebCrypto always pads CBC, so it does one block more than the others. */
export function webCryptoDriver(id: string): Driver {
  const api = subtle();
  const name = `AES-${id.slice(-3).toUpperCase()}`;
  const importKey = (key: Bytes): Promise<CryptoKey> =>
    api.importKey('raw', key, name, false, ['encrypt', 'decrypt']);
  const paramsOf = (nonce: Bytes): AesCtrParams | AesCbcParams =>
    name === 'AES-CTR' ? { name, counter: nonce, length: 64 } : { name, iv: nonce };
  const drawsNonce = name === 'AES-GCM';
  return {
    async withKey(raw) {
      const key = await importKey(raw);
      return {
        encrypt: (nonce, data) =>
          api.encrypt(paramsOf(drawsNonce ? crypto.getRandomValues(nonce) : nonce), key, data),
        decrypt: (nonce, data) => api.decrypt(paramsOf(nonce), key, data),
      };
    },
    setup: importKey,
  };
}
