import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../dist/src/cli/table/server.js';
import { folderWith, lacks, run, runJson, start } from '../support/cli.js';
import { runHere } from '../support/here.js';
import { button, playToEnd, textOf, useBrowser } from './table.js';

async function served(log) {
  const server = await serve(0, log);
  onTestFinished(() => server.close().closeAllConnections());
  return server.address();
}

test("the server gives the page's files and the log, to this machine, and nothing else", async () => {
  const folder = folderWith({ 'g.html': 'games', 'other.txt': 'secret' });
  const { address, port } = await served(join(folder, 'g.html'));
  const answer = async (path, options) => {
    const [response] = await once(request({ host: address, port, path, ...options }).end(), 'response');
    response.resume();
    return `${response.statusCode} ${response.headers['content-type'] ?? ''}`.trim();
  };
  expect(address).toBe('127.0.0.1');
  expect(await answer('/?x=1')).toBe('200 text/html; charset=utf-8');
  expect(await answer('/log')).toBe('200 application/octet-stream');
  for (const path of [
    '/other.txt',
    '/assets',
    '/../src/index.js',
    '/%2e%2e/src/index.js',
    '/log/../other.txt',
    '/%',
  ])
    expect(await answer(path), path).toBe('404');
  expect(await answer('/log', { headers: { host: 'example.invalid' } })).toBe('403');
  expect(await answer('/log', { method: 'PUT' })).toBe('405');
});

test('a port in use is said plainly, and Ctrl-C stops the server @slow', async () => {
  const { port } = await served();
  expect(await run(`table --port ${port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(new RegExp(`^error: port ${port} is in use.*--port\\.\\n$`)),
  });
  const { child, output, done } = start('table --port 0');
  await vi.waitFor(() => expect(output.stderr).toContain('Ctrl-C'), 20_000);
  child.kill('SIGINT');
  expect((await done).status).toBe(0);
});

test('what cannot be shown or written is refused, and no file is harmed', async () => {
  const cwd = folderWith({ 'blog/index.html': 'mine', 'notes.txt': 'mine' });
  await runJson('--games 4 --seed 1 --log g.jsonl --out r.json', { cwd });
  for (const [line, message] of [
    ['none.jsonl', /there is no file none.jsonl/],
    ['r.json --game 1', /r.json is not a log of games. Run the match again with --log/],
    ['g.jsonl --game 4', /has no game 4. Its last is game 3/],
    ['g.jsonl --game 1 --round 2', /has no round 2/],
    ['g.jsonl --match 1', /--match does not apply/],
    ['--game 1', /--game picks from a log/],
    ['--port 70000', /port must be a whole number from 0 to 65535/],
    ['g.jsonl --out site', /takes neither a log nor --port/],
    ['--out blog', /would overwrite blog.index.html/],
    ['--out notes.txt', /notes.txt is a file/],
  ])
    expect(await runHere(`table ${line}`, { cwd }), line).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  expect([readdirSync(join(cwd, 'blog')), readFileSync(join(cwd, 'notes.txt'), 'utf8')]).toEqual([
    ['index.html'],
    'mine',
  ]);
});

const TAG = '<meta name="generator" content="prsi-sim">';

test.each([
  ['is empty', '', true],
  ['is ours', `<!doctype html><html><head>${TAG}`, true],
  ['is ours, and was minified', '\ufeff<title>a</title><META content=prsi-sim name=generator>', true],
  ['has our tag in a comment', `<head><!-- ${TAG} --></head>`, false],
  ['has it in a script', `<head><script>'${TAG}'</script></head>`, false],
  ['has it in an attribute', `<head><meta name="about" content='${TAG}'></head>`, false],
  ['shows it', `<body><textarea>${TAG}</textarea>`, false],
])('--out, where index.html %s', async (_, page, isReplaced) => {
  const cwd = folderWith({ 'Tomáš/index.html': page, 'Tomáš/icon.svg': '' });
  expect((await runHere('table --out Tomáš', { cwd })).status).toBe(isReplaced ? 0 : 2);
  expect(readFileSync(join(cwd, 'Tomáš/index.html'), 'utf8') !== page).toBe(isReplaced);
  expect(readFileSync(join(cwd, 'Tomáš/icon.svg')).length > 0).toBe(isReplaced);
});

/** As many hosts do, it lets browsers keep files for a while, and redirects index.html to its folder. */
async function hosted(folder) {
  const types = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };
  const host = createServer(({ url }, response) => {
    if (url.endsWith('/index.html')) return response.writeHead(308, { location: './' }).end();
    const path = join(folder, url.replace(/\?.*/, '').replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    const type = types[path.split('.').at(-1)] ?? 'text/plain';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=600' }).end(readFileSync(path));
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const stop = () => host.close().closeAllConnections();
  onTestFinished(stop);
  return { address: `http://127.0.0.1:${host.address().port}/cards/prsi/`, stop };
}

describe.skipIf(lacks('chromium'))('the written site', () => {
  const visit = useBrowser();

  test('works under a sub-path, can be installed, and plays when its host is gone', async () => {
    const cwd = folderWith();
    for (const _ of ['first', 'again'])
      expect((await runHere('table --out cards/prsi', { cwd })).status).toBe(0);
    const { address, stop } = await hosted(cwd);
    const page = await visit('', { address, serviceWorkers: 'allow' });
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    expect((await session.send('Page.getAppManifest')).manifest).toMatchObject({
      name: 'Prší',
      startUrl: address,
    });

    stop();
    await page.goto(`${address}?from=home#against=champion&against=grandmaster&seed=1`);
    await button(page, 'Play').click();
    await playToEnd(page);
    expect(await textOf(page, '.history')).toMatch(/Hare plays.*Winner/s);
  });

  test("takes the place of an earlier version and its cache, and leaves the host's other pages alone", async () => {
    const cwd = folderWith({
      'cards/prsi/index.html': '<meta name="generator" content="prsi-sim"><title>Earlier</title>',
      'cards/prsi/sw.js': '',
      'cards/prsi/blog/index.html': '<title>Blog</title>',
    });
    const { address, stop } = await hosted(cwd);
    // As 0.1.0 named it.
    const earlier = `workbox-precache-v2-${address}`;
    const others = [`${earlier}blog/`, 'notes'];
    const page = await visit('', { address, serviceWorkers: 'allow' });
    await page.evaluate(
      async (names) => {
        for (const name of names) {
          const cache = await caches.open(name);
          await cache.add('index.html');
          await cache.put('assets/earlier.weights', new Response('kept'));
        }
        await navigator.serviceWorker.register('sw.js');
        await navigator.serviceWorker.ready;
      },
      [earlier, ...others],
    );
    await page.reload();
    expect((await runHere('table --out cards/prsi', { cwd })).status).toBe(0);
    await page.evaluate(async () => {
      const replaced = new Promise((done) =>
        navigator.serviceWorker.addEventListener('controllerchange', done),
      );
      await (await navigator.serviceWorker.ready).update();
      await replaced;
    });
    expect(await page.evaluate(async () => (await fetch('assets/earlier.weights')).text())).toBe('kept');
    const second = await page.context().newPage();
    await second.goto(address);
    await button(second, 'Play').waitFor();
    await second.reload();
    expect(await page.evaluate(async () => (await fetch('assets/earlier.weights')).text())).toBe('kept');
    await second.close();
    await page.goto(`${address}blog/`);
    expect(await page.title()).toBe('Blog');
    stop();
    await page.goto(address);
    await button(page, 'Play').waitFor();
    await expect
      .poll(() => page.evaluate(() => caches.keys()), { timeout: 60_000 })
      .toEqual([...others, expect.stringMatching(/^prsi-sim-/)]);
  });
});
