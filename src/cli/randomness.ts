import { Command } from 'commander';

export const randomnessCommand: Command = new Command('randomness');
