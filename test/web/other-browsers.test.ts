// Firefox and WebKit open a page of ours, which works the table in a frame, and reports back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, lacks, ROOT, run, runJson } from '../support/cli.js';

const TYPES = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };

/** Runs in the browser. */
async function visitor() {
  const frame = document.querySelector('iframe');
  const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
  const pause = () => new Promise((done) => setTimeout(done, 20));
  async function found(selector, words = '') {
    for (const end = Date.now() + 60_000; Date.now() < end; await pause()) {
      const one = all(selector).find(({ textContent }) => textContent.includes(words));
      if (one) return one;
    }
    throw new Error(`no ${selector} ${words} in: ${frame.contentDocument.body.textContent}`);
  }
  async function click(selector, words) {
    (await found(`${selector}:enabled`, words)).click();
    await pause();
  }
  async function fill(label, value) {
    const field = (await found('label', label)).control;
    field.value = value;
    field.dispatchEvent(new Event(field.matches('select') ? 'change' : 'input', { bubbles: true }));
    await pause();
  }
  async function load(go) {
    const loaded = new Promise((done) => frame.addEventListener('load', done, { once: true }));
    go();
    await loaded;
  }
  async function play(moves) {
    for (let made = 0; made < moves && (await found('.own-turn, .ended')).matches('.own-turn'); made++) {
      await click(all('.hand [aria-disabled=false]').length > 0 ? '.hand [aria-disabled=false]' : '.pass');
      if (all('.suits').length > 0) await click('.suits button', 'acorns');
    }
    await found('.own-turn, .ended');
    return all('.history p').map(({ textContent }) => textContent);
  }

  localStorage['prsi-sim.preferences'] = JSON.stringify({
    format: 1,
    language: 'en',
    theme: 'system',
    pace: 'fast',
    auto: false,
  });
  await load(() => frame.setAttribute('src', 'index.html#seed=3'));
  await click('.welcome .primary');
  const before = await play(2);
  await load(() => frame.contentWindow.location.reload());
  const after = await play(0);
  const isInSight = all('.hand button, .pile, .pass').every((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return width > 30 && part.contains(frame.contentDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
  await play(Number.POSITIVE_INFINITY);
  await click('.ended button', 'Study');
  await found('.graph');
  const mistakes = all('.mistakes button').map(({ textContent }) => textContent);
  await click('.bar button', 'Menu');
  await click('.menu button', 'Match of bots');
  await fill('Player A', 'grandmaster');
  await fill('Player B', 'mcts');
  await fill('Games', '60');
  await fill('Seed', '7');
  await click('[type=submit]');
  await found('.verdict', 'best');
  const wins = all('tbody td:nth-child(2)').map(({ textContent }) => Number(textContent));
  const [moves] = JSON.parse(localStorage['prsi-sim.sitting']).games;
  return { before, after, isInSight, mistakes, moves, wins, result: (await found('.result')).textContent };
}

const DRIVER = `<!doctype html><iframe width="360" height="640"></iframe><script>
(${visitor})().catch((error) => ({ error: error.message })).then((seen) => fetch('seen', { method: 'POST', body: JSON.stringify(seen) }));
</script>`;

function started(command, words, options) {
  const child = spawn(command, words, { stdio: 'ignore', detached: true, ...options });
  onTestFinished(() => child.exitCode ?? process.kill(-child.pid, 'SIGKILL'));
  return child;
}

const BROWSERS = {
  'firefox-esr'(address) {
    // Without names, it can reach nothing but the test.
    const HOME = folderWith({ 'user.js': 'user_pref("network.dns.disabled", true);' });
    started('firefox-esr', ['--headless', '--profile', HOME, address], { env: { ...process.env, HOME } });
  },
  async WebKitWebDriver(address) {
    const screen = started('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [number] = await once(screen.stdout, 'data');
    const browser = readdirSync('/usr/lib')
      .flatMap((name) =>
        ['4.1', '4.0'].map((version) => `/usr/lib/${name}/webkit2gtk-${version}/MiniBrowser`),
      )
      .find(existsSync);
    started(browser, [address], {
      env: { ...process.env, HOME: folderWith(), DISPLAY: `:${Number(number)}` },
    });
  },
};

for (const [tool, open] of Object.entries(BROWSERS))
  test.skipIf(lacks(tool, '--help'))(
    `with ${tool}, a game is played, reloaded and studied, and a match has the command's numbers`,
    async () => {
      const server = createServer(async (request, response) => {
        const path = join(ROOT, 'dist/web', request.url);
        if (request.method === 'POST') server.emit('seen', JSON.parse(await text(request)));
        if (request.url === '/') return response.writeHead(200, { 'content-type': TYPES.html }).end(DRIVER);
        if (!existsSync(path)) return response.writeHead(404).end();
        response
          .writeHead(200, { 'content-type': TYPES[path.split('.').at(-1)] ?? 'text/plain' })
          .end(readFileSync(path));
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      onTestFinished(() => server.close().closeAllConnections());
      await open(`http://127.0.0.1:${server.address().port}/`);
      const [{ error, before, after, isInSight, mistakes, moves, wins, result }] = await once(server, 'seen');
      expect([error, after, isInSight]).toEqual([undefined, before, true]);

      const cwd = folderWith();
      const input = moves
        .split(' ')
        .filter((_, turn) => turn % 2 === 0)
        .join('\n');
      await run('play --against grandmaster:level=2 --seed 3 --log g.jsonl', { cwd, input });
      const rated = (await runJson('review g.jsonl --game 0', { cwd })).moves;
      expect(rated.map(({ move }) => move).join(' ')).toBe(moves);
      const [worst] = rated.filter(({ seat }) => seat === 0).sort((a, b) => b.loss - a.loss);
      const { reasons } = await runJson(`advise g.jsonl --turn ${worst.turn}`, { cwd });
      expect(mistakes[0]).toMatch(`-${Math.round(100 * worst.loss)}Turn ${worst.turn}`);
      expect(mistakes[0]).toContain(reasons[1]);

      const match = await runJson('--a grandmaster --b mcts --games 60 --seed 7');
      expect(wins).toEqual(match.players.map((player) => player.wins));
      expect(result).toContain(`Turns a game: ${match.turns.mean.toFixed(1)}.`);
    },
    240_000,
  );
