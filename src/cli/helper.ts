// A helper worker's entry point in Node.
import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { tasks } from '../workers/tasks.ts';

if (parentPort) parentPort.once('message', (port: MessagePort) => expose(tasks, port));
