import { survey } from './survey.js';

survey().then(console.log);
