import { survey } from './survey.js';

survey().catch(String).then(postMessage);
