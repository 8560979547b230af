// The built command's keystream, piped into Debian's dieharder. Both ends must finish cleanly.
import { expect, test } from 'vitest';
import { dieharder } from '../../scripts/dieharder-run.ts';

const COUNT_THE_ONES = 8;

test.each([
  ['chacha20', 'PASSED'],
  // Over zeros, it repeats one block.
  ['aes-128-ecb', 'FAILED'],
])('%s has %s', async (id, assessment) => {
  expect(await dieharder(id, COUNT_THE_ONES)).toEqual([{ pValue: expect.any(Number), assessment }]);
});
