#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../generated/build.ts';
import { CipherbenchError } from '../runtime/errors.ts';
import { benchCommand } from './bench.ts';
import { compareCommand } from './compare.ts';
import { keystreamCommand } from './keystream.ts';
import { listCommand } from './list.ts';
import { randomnessCommand } from './randomness.ts';
import { printable } from './table.ts';

/** Status 1 means that a check failed, so a command that could not run ends with another. */
const COULD_NOT_RUN = 2;

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : COULD_NOT_RUN);
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  // The reader has had enough, as `head` and the test batteries do.
  if (code === 'EPIPE') process.exit();
  const explained = error instanceof CipherbenchError || (error instanceof Error && 'syscall' in error);
  console.error(explained ? `cipherbench: ${printable(error.message)}` : error);
  process.exit(COULD_NOT_RUN);
}

const program = new Command('cipherbench')
  .description('Which cryptography is fast on this device?')
  .version(version);
for (const command of [listCommand, benchCommand, compareCommand, keystreamCommand, randomnessCommand])
  program.addCommand(command.exitOverride());
// Touching process.stdout makes a pipe non-blocking, which would slow `keystream`'s own writes.
program.hook('preAction', (_, command) => {
  if (command !== keystreamCommand) process.stdout.on('error', fail);
});
program.exitOverride().parseAsync().catch(fail);
