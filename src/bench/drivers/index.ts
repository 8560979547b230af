import { cipherEntry } from '../../catalog/entries.ts';
import { buildOf, isAuthenticated } from '../contenders.ts';
import type { Host } from '../host.ts';
import type { Backend } from '../settings.ts';
import type { Driver } from './driver.ts';
import { sodiumDriver } from './libsodium.ts';
import { nobleDriver } from './noble.ts';
import { cipherDriver, sealDriver } from './ours.ts';
import { webCryptoDriver } from './webcrypto.ts';

/** Loads a cipher from one of the backends that `backendsOf` names for it. */
export async function loadDriver(id: string, backend: Backend, host: Host): Promise<Driver> {
  if (backend === 'webcrypto') return webCryptoDriver(id);
  if (backend === 'noble') return nobleDriver(id);
  if (backend === 'libsodium') return sodiumDriver(id, host);
  if (isAuthenticated(id)) return sealDriver(buildOf(backend));
  const { load, reference } = cipherEntry(id);
  const cipher = await (backend === 'js' && reference ? reference() : load(buildOf(backend)));
  await cipher.preload();
  return cipherDriver(cipher);
}
