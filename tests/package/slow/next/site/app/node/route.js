import { survey } from '../../survey.js';

export const GET = async () => new Response(await survey());
