import { write } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Unlike `process.stdout`, this writes on another thread, and notices a write that a full disk cuts short. */
export async function writeAll(descriptor: number, bytes: Uint8Array): Promise<void> {
  for (let at = 0; at < bytes.length; ) {
    try {
      at += (await promisify(write)(descriptor, bytes, at)).bytesWritten;
    } catch (error) {
      // Whoever else has the pipe open may have made it non-blocking.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      await setTimeout(1);
    }
  }
}
