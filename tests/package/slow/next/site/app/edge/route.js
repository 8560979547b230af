import { survey } from './survey.js';

export const runtime = 'edge';

export const GET = async () => new Response(await survey(), { headers: { runtime: typeof EdgeRuntime } });
