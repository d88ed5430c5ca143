// Bundles run in a bare context, which has the globals of a web page that the core needs and nothing of Node.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { countWins, createPlayer, createRng, Game, moveText } from 'prsi-sim/core';
import { expect, test } from 'vitest';
import { builtInNames, loadBuiltIn } from '../../dist/src/host/plugins/load.js';
import { ROOT } from '../support/cli.js';

const WEIGHTS = { champion: 'presets', grandmaster: 'family' };

const program = (name, more = '') => `
  import { createPlayer, createRng, Game, moveText } from 'prsi-sim/core';
  import strategy from 'prsi-sim/strategies/${name}';

  const game = new Game({}).deal('1', 0);
  const player = createPlayer(strategy, { rules: game.rules, rng: createRng('1')${more} });
  while (!game.over) {
    const move = player.choose(game.view);
    game.play(move);
    moves.push(moveText(move));
  }`;

async function playInBrowser(contents, given = {}) {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: 'browser',
    write: false,
  });
  expect(warnings).toEqual([]);
  const moves = [];
  runInNewContext(outputFiles[0].text, { moves, TextDecoder, TextEncoder, ...given });
  return moves;
}

async function playInNode(name) {
  const game = new Game({}).deal('1', 0);
  const player = createPlayer(await loadBuiltIn(name), { rules: game.rules, rng: createRng('1') });
  const moves = [];
  while (!game.over) {
    const move = player.choose(game.view);
    game.play(move);
    moves.push(moveText(move));
  }
  return moves;
}

test.each(builtInNames().filter((name) => !(name in WEIGHTS)))(
  '%s plays the same game in a browser',
  async (name) => {
    expect(await playInBrowser(program(name))).toEqual(await playInNode(name));
  },
);

test('the kernel loads there', async () => {
  const code = `import { countWins, createRng, Game } from 'prsi-sim/core';
    const { view } = new Game({}).deal('1', 0);
    moves.push(...countWins(view, view.legalMoves(), { worlds: 100, rng: createRng('1') }));`;
  const { view } = new Game({}).deal('1', 0);
  expect(await playInBrowser(code)).toEqual(
    countWins(view, view.legalMoves(), { worlds: 100, rng: createRng('1') }),
  );
});

test.each(Object.entries(WEIGHTS))(
  '%s plays there from bytes, and asks for them if it has none',
  async (name, weights) => {
    const file = readFileSync(
      createRequire(import.meta.url).resolve(`prsi-sim/strategies/${name}/${weights}.weights`),
    );
    const moves = await playInBrowser(program(name, ', weights: Uint8Array.from(file)'), { file });
    expect(moves).toEqual(await playInNode(name));
    await expect(playInBrowser(program(name))).rejects.toThrow('as a Uint8Array');
  },
);
