// Serves the page's own files, and one log, to this machine alone.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { InputError } from '../../engine/input/errors.js';
import { reasonOf } from '../../host/files/errors.js';
import { isFile } from '../../host/files/read.js';
import { SITE, siteFiles } from './site.js';

export const LOOPBACK = '127.0.0.1';
/** Another site could point a name of its own at this machine, and read the log through that. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.webmanifest': 'application/manifest+json',
};

export async function serve(port: number, log: string | undefined): Promise<Server> {
  const files = new Map(siteFiles().map((name) => [`/${name}`, join(SITE, name)]));
  files.set('/', join(SITE, 'index.html'));
  if (log !== undefined) files.set('/log', log);

  function answer({ url = '', method, headers }: IncomingMessage, response: ServerResponse): void {
    const [path] = url.split('?');
    const file = files.get(path);
    if (!OWN_HOST.test(headers.host ?? '')) return void response.writeHead(403).end('Forbidden\n');
    if (method !== 'GET' && method !== 'HEAD')
      return void response.writeHead(405, { allow: 'GET, HEAD' }).end();
    if (file === undefined || !isFile(file)) return void response.writeHead(404).end('Not found\n');
    response.writeHead(200, {
      'content-type': (path !== '/log' && TYPES[extname(file)]) || 'application/octet-stream',
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
    });
    // The page hangs up once it has its game.
    pipeline(createReadStream(file), response, () => {});
  }

  const server = createServer(answer).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EADDRINUSE'
        ? `port ${port} is in use, perhaps by another prsi-sim table. Stop that, or choose another with --port.`
        : `cannot serve on port ${port}: ${reasonOf(error)}. Choose another with --port.`,
    );
  });
  return server;
}
