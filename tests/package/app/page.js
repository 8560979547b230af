import { survey } from './survey.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const inWorker = new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
});

Promise.all([survey().catch(String), inWorker]).then((answers) => {
  globalThis.answers = answers;
});
