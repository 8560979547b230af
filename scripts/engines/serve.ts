import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export interface Server {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

export interface ServeOptions {
  /** Sends the headers that give a page a finer clock. */
  isolated?: boolean;
  /** Receives the body of each POST: how a browser that nothing drives reports back. */
  onPost?(body: string): void;
}

/** Serves a folder on the loopback interface. */
export async function serve(
  folder: string,
  { isolated = false, onPost }: ServeOptions = {},
): Promise<Server> {
  const files = sirv(folder, { dev: true });
  const listener: RequestListener = async (request, response) => {
    if (isolated) {
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    }
    if (request.method !== 'POST') return files(request, response);
    onPost?.(Buffer.concat(await request.toArray()).toString());
    response.end();
  };
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
