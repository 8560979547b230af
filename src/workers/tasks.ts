import { proxy } from 'comlink';
import { coresTasks } from './cores-tasks.ts';
import { randomnessTasks } from './randomness-tasks.ts';

/** What a helper worker can do. Comlink exposes it. */
export const tasks = { cores: proxy(coresTasks), randomness: proxy(randomnessTasks) };
export type Tasks = typeof tasks;
