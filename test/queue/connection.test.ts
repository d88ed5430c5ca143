import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { runMatch } from 'prsi-sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, lacks, run, timeless } from '../support/cli.js';
import { localMatch, startRedis, startWorker } from '../support/queue.js';
import { freePort } from '../support/redis.js';

const players = ['greedy', 'random'];

async function serverThat(serve) {
  const server = createServer((socket) => serve(socket.on('error', () => {}))).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server.address().port;
}

/** The clock stands still until the test moves it. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('a port that is closed is reported at once', async () => {
  const queue = `redis://127.0.0.1:${await freePort()}`;
  stopClock();
  await expect(runMatch({ players, queue })).rejects.toThrow(RegExp(`queue at ${queue}: .*ECONNREFUSED`));
});

test('a port that never answers is reported within 5 seconds', async () => {
  const port = await serverThat((socket) => socket.once('data', () => vi.advanceTimersByTime(5000)));
  const queue = `redis://127.0.0.1:${port}`;
  stopClock();
  await expect(runMatch({ players, queue })).rejects.toThrow(
    RegExp(`queue at ${queue}: .*it does not answer`),
  );
});

test('no message has the password @slow', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const commands = [
    [`--queue redis://:sesame@${address}`, 1],
    [`worker --queue redis://me:sesame@${address}`, 1],
    [`--qeue=redis://:sesame@${address}`, 2],
    [`--queue redis://:sesame%E9@${address}`, 2],
  ].map(async ([line, status]) => {
    const { stdout, stderr, ...rest } = await run(line);
    expect(rest.status).toBe(status);
    expect(stdout + stderr).not.toMatch(/sesame|\n\s+at /);
  });
  await Promise.all(commands);
  const cutting = await serverThat((socket) =>
    socket.on('data', () =>
      socket.write("-ERR unknown command 'x', with args beginning with: 'sesameses'\r\n"),
    ),
  );
  const quoting = await serverThat((socket) =>
    socket.on('data', () => socket.write("-ERR what is 'sesame'\r\n")),
  );
  for (const queue of [
    `redis://:ses/sesame@${address}`,
    `redis://%FF:sesame@${address}`,
    `redis://:sesame%@${address}`,
    `redis://:sesame@127.0.0.1:${quoting}`,
    `redis://:${'sesame'.repeat(40)}@127.0.0.1:${cutting}`,
  ]) {
    const { message } = await runMatch({ players, queue }).catch((error) => error);
    expect(message).toContain('the queue');
    expect(message).not.toContain('sesame');
  }
});

test.skipIf(lacks('redis-server') || lacks('openssl', 'version'))(
  'PRSI_SIM_QUEUE, a password and TLS work, and the password is written nowhere',
  async () => {
    const cwd = folderWith();
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test
      -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`;
    execFileSync('openssl', request.split(/\s+/), { cwd, stdio: 'pipe' });
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(cwd, name));
    const port = await freePort();
    const flags = ['--tls-port', `${port}`, '--tls-cert-file', cert, '--tls-key-file', key];
    const plain = await startRedis({ password: 'sesame/@#', flags: [...flags, '--tls-auth-clients', 'no'] });
    const url = `rediss://:sesame%2F%40%23@127.0.0.1:${port}`;
    const env = { NODE_EXTRA_CA_CERTS: cert, PRSI_SIM_QUEUE: url };
    const worker = await startWorker(url, '', { env });

    const files = ['run.json', 'games.jsonl', 'r.json', 'r.csv', 'r.md', 'r.html'];
    const saving = `--checkpoint run.json --log games.jsonl --out ${files.slice(2).join(' --out ')}`;
    const { status, stdout, stderr } = await run(`--games 100 --seed 7 ${saving}`, { cwd, env });
    expect([status, stderr]).toEqual([0, expect.stringContaining('1 worker on the queue.')]);
    const written = files.map((name) => readFileSync(join(cwd, name), 'utf8'));
    expect(timeless(JSON.parse(written[2]))).toEqual(await localMatch({ players, games: 100, seed: '7' }));
    expect([stdout, stderr, worker.output.stderr, ...written].join()).not.toContain('sesame');

    for (const [queue, reason] of [
      [url, /self.signed certificate/],
      [plain.url, /NOAUTH/],
      [plain.url.replace('//', '//:mistaken@'), /WRONGPASS/],
    ])
      await expect(runMatch({ players, queue })).rejects.toThrow(reason);

    const names = [];
    const SNICallback = (name, done) => done(null, void names.push(name));
    const proxy = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert), SNICallback });
    onTestFinished(() => void proxy.close());
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    for (const host of ['127.0.0.1', 'localhost'])
      await expect(runMatch({ players, queue: `rediss://${host}:${proxy.address().port}` })).rejects.toThrow(
        /certificate/,
      );
    expect(names).toEqual(['localhost']);
  },
);
