import { expose } from 'comlink';
import { tasks } from '../../src/workers/tasks.ts';

expose(tasks);
