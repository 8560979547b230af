import { open, seal } from 'cipherbench';

export const config = { matcher: '/middleware' };

/** Takes a key and a box, and seals the box's message afresh. */
export async function middleware(request) {
  const body = new Uint8Array(await request.arrayBuffer());
  const key = body.subarray(0, 32);
  return new Response(seal(key, open(key, body.subarray(32))), { headers: { runtime: typeof EdgeRuntime } });
}
