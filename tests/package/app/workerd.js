import { survey } from './survey.js';

export default { test: async () => console.log(await survey()) };
