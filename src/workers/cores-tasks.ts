// One worker's part in the `cores` suite: its own stream of a cipher.
import type { CipherRow } from '../bench/cases/cipher.ts';
import { errorResult } from '../bench/outcome.ts';
import { type Result, rowKey } from '../bench/report.ts';
import { sink } from '../bench/sampler.ts';
import type { Settings } from '../bench/settings.ts';
import type { Subject } from '../bench/suite.ts';

const subjects = new Map<string, Subject>();

export const coresTasks = {
  /** Prepares a row if it is new, and checks its known answer. Returns the row's result if either fails. */
  async verify(row: CipherRow, settings: Settings): Promise<Result | undefined> {
    try {
      const { cipherCase } = await import('../bench/cases/cipher.ts');
      const context = { settings, host: {}, signal: new AbortController().signal };
      const subject = subjects.get(rowKey(row)) ?? (await cipherCase(row).prepare(context));
      subjects.set(rowKey(row), subject);
      await subject.verify();
      return undefined;
    } catch (error) {
      return errorResult(row, error);
    }
  },

  /** Works for a time, not for an amount, so that a slow core holds no fast one back. Returns its calls. */
  async work(row: CipherRow, ms: number): Promise<number> {
    const { call } = subjects.get(rowKey(row)) as Subject;
    const end = performance.now() + ms;
    let calls = 0;
    do {
      const output = call();
      sink.output = output instanceof Promise ? await output : output;
      calls++;
    } while (performance.now() < end);
    return calls;
  },
};
