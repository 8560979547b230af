// Writes the C table of a kernel's exports (see wasm/native/addon.h), from their signatures in LLVM's IR.

/** Makes `EXPORT(name)` leave its name on the function in the IR. */
export const EXPORT_MARK = '-DEXPORT(name)=__attribute__((section("export." #name)))';

const MARKED_FUNCTION = /^define .*?(\S+) @(\w+)\((.*)\) .*section "export\.(\w+)"/gm;

interface Conversion {
  type: string;
  /** The C that converts an argument from a double, and a result to one. */
  from: string;
  to: string;
}

const integer = (bits: number): Conversion => ({
  type: `int${bits}_t`,
  from: `(int${bits}_t)(int64_t)`,
  to: '(double)',
});

const CONVERSIONS: Record<string, Conversion> = {
  i32: integer(32),
  // A size_t, which has 32 bits in WebAssembly.
  i64: integer(64),
  float: { type: 'float', from: '(float)', to: '(double)' },
  double: { type: 'double', from: '', to: '' },
  ptr: { type: 'void *', from: 'to_pointer', to: 'to_address' },
};

/** `declaration` starts with a type of the IR, or for a result ends with one. */
function conversionOf(name: string, declaration: string): Conversion {
  const conversion = CONVERSIONS[declaration.includes('*') ? 'ptr' : declaration.split(' ')[0]];
  if (conversion) return conversion;
  throw new Error(`The export ${name} uses ${declaration}: expected a pointer or a 32- or 64-bit number`);
}

export function exportTable(ir: string): string {
  const lines = ['#include "addon.h"'];
  const rows: string[] = [];
  for (const [, result, symbol, list, name] of ir.matchAll(MARKED_FUNCTION)) {
    const parameters = list ? list.split(', ').map((parameter) => conversionOf(name, parameter)) : [];
    const returned = result === 'void' ? undefined : conversionOf(name, result);
    const call = `${symbol}(${parameters.map(({ from }, i) => `${from}(in[${i}])`).join(', ')})`;
    const body = returned ? `return ${returned.to}(${call});` : `${call}; return 0;`;
    lines.push(
      `${returned?.type ?? 'void'} ${symbol}(${parameters.map(({ type }) => type).join(', ') || 'void'});`,
      `static double call_${name}(const double *in) { (void)in; ${body} }`,
    );
    rows.push(`{"${name}", call_${name}}`);
  }
  return [...lines, `const kernel_export kernel_exports[] = {${[...rows, '{0, 0}'].join(', ')}};\n`].join(
    '\n',
  );
}
