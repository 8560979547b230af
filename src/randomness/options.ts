import { checkInteger, checkOptions } from '../runtime/checks.ts';
import { CipherbenchError } from '../runtime/errors.ts';

/** The longest sequence. */
export const MAX_BITS = 2 ** 27;

/** The tests' parameters, all lengths in bits. The defaults are those of NIST's program. */
export interface TestParameters {
  /** The block frequency test's M. Default 128. */
  blockFrequencyLength: number;
  /** The non-overlapping template test's m, from 2 to 21. Default 9. */
  nonOverlappingTemplateLength: number;
  /** The non-overlapping template test's N, from 1 to 32. Default 8. */
  nonOverlappingTemplateBlocks: number;
  /** The overlapping template test's m, from 2 to 21. Default 9. */
  overlappingTemplateLength: number;
  /** The linear complexity test's M, from 2 to 5,000. Default 500. */
  linearComplexityLength: number;
  /** The serial test's m, from 2 to 24. Default 16. */
  serialLength: number;
  /** The approximate entropy test's m, from 1 to 23. Default 10. */
  approximateEntropyLength: number;
}

export const PARAMETERS: Record<keyof TestParameters, { usual: number; min: number; max: number }> = {
  blockFrequencyLength: { usual: 128, min: 1, max: MAX_BITS },
  nonOverlappingTemplateLength: { usual: 9, min: 2, max: 21 },
  nonOverlappingTemplateBlocks: { usual: 8, min: 1, max: 32 },
  overlappingTemplateLength: { usual: 9, min: 2, max: 21 },
  linearComplexityLength: { usual: 500, min: 2, max: 5000 },
  serialLength: { usual: 16, min: 2, max: 24 },
  approximateEntropyLength: { usual: 10, min: 1, max: 23 },
};

/** Checks the given parameters, and fills in the rest. */
export function parseParameters(owner: string, given: Partial<TestParameters>): TestParameters {
  checkOptions(owner, 'an object of parameters', given);
  const names = Object.keys(PARAMETERS) as (keyof TestParameters)[];
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(PARAMETERS, name));
  if (unknown !== undefined) {
    throw new CipherbenchError(
      'bad-value',
      `${owner}: expected a parameter among ${names.join(', ')}, got "${unknown}"`,
    );
  }
  const parameters = {} as TestParameters;
  for (const name of names) {
    const { usual, min, max } = PARAMETERS[name];
    parameters[name] = given[name] ?? usual;
    checkInteger(owner, name, parameters[name], min, max);
  }
  return parameters;
}

export const grouped = (count: number): string => count.toLocaleString('en-US');
