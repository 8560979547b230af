// The package root: authenticated encryption, and nothing that can be used without it.
export { CipherbenchError, type ErrorCode } from '../runtime/errors.ts';
export type { Bytes } from '../runtime/types.ts';
export { generateKey, type SealIntoOptions, type SealOptions } from './seal/box.ts';
export { preload } from './seal/kernel.ts';
export { open, seal } from './seal/message.ts';
export { openStream, sealStream } from './seal/stream.ts';
