import { Command } from 'commander';
import { suites } from '../bench/suites/index.ts';
import { algorithms } from '../catalog.ts';
import { describeSizes } from '../runtime/checks.ts';
import type { AlgorithmInfo } from '../runtime/types.ts';
import { formatTable } from './table.ts';

const LABEL_COLUMNS = ['Security', 'Fidelity', 'Constant time'];
const labelCells = (info: AlgorithmInfo): string[] => [
  info.security,
  info.fidelity,
  info.constantTime ? 'yes' : 'no',
];

function list({ json }: { json?: boolean }): void {
  if (json) {
    console.log(JSON.stringify(algorithms, null, 1));
    return;
  }
  const ciphers = algorithms.filter((info) => info.kind === 'cipher');
  const agreements = algorithms.filter((info) => info.kind === 'agreement');
  const tables = [
    [
      ['Cipher', 'Key bytes', 'Nonce bytes', ...LABEL_COLUMNS],
      ...ciphers.map((info) => [
        info.id,
        describeSizes(info.keySizes),
        `${info.nonceBytes}`,
        ...labelCells(info),
      ]),
    ],
    [
      ['Key agreement', 'Public key bytes', 'Estimated bits', ...LABEL_COLUMNS],
      ...agreements.map((info) => [
        info.id,
        `${info.publicKeyBytes}`,
        `${info.securityBits}`,
        ...labelCells(info),
      ]),
    ],
    [
      ['Suite', 'Budget', 'Measures'],
      ...suites.map(({ id, seconds, description }) => [id, `${seconds} s`, description]),
    ],
  ];
  console.log(tables.map(formatTable).join('\n\n'));
}

export const listCommand: Command = new Command('list')
  .description('list the algorithms with their labels, and the suites')
  .option('--json', "print the algorithms' full info as JSON, with the reason for each label")
  .action(list);
