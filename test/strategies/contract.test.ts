// Every strategy in strategies/ inherits these.
import fc from 'fast-check';
import { createPlayer, createRng, Game } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { builtInNames, loadBuiltIn } from '../../dist/src/host/plugins/load.js';
import { validateStrategy } from '../../dist/src/strategy/validate.js';
import { anyRules, classic } from '../support/arbitraries.js';
import { rangePlayer } from '../support/batch.js';

const shortRules = anyRules.map(
  (rules) => new Game({ ...rules, maxTurns: Math.min(rules.maxTurns ?? 150, 150) }).rules,
);

describe.each(await Promise.all(builtInNames().map(async (name) => [name, await loadBuiltIn(name)])))(
  '%s',
  (name, strategy) => {
    const itsRules = name === 'champion' ? shortRules.map(classic) : shortRules;
    const forAnyRules = (check) => fc.assert(fc.property(itsRules, check), { seed: 1, numRuns: 15 });
    const defaults = defaultsOf(strategy.options ?? {});
    const budgets = Object.keys(defaults).filter(
      (option) => ['iterations', 'playouts'].includes(option) && defaults[option] > 60,
    );
    const options = { ...defaults, ...Object.fromEntries(budgets.map((option) => [option, 60])) };

    const playerUnder = (rules) =>
      rangePlayer(Array(rules.players).fill(strategy), Array(rules.players).fill(options), rules, {
        seed: 'contract',
        log: true,
      });

    function logOf(rules, from, to, play = playerUnder(rules)) {
      const { fault, log } = play(from, to);
      expect(fault).toBeUndefined();
      return log;
    }

    test('is declared properly, under the name of its file', () => {
      expect(validateStrategy(strategy).name).toBe(name);
      expect([strategy, ...Object.values(strategy.options ?? {})].every((part) => part.description)).toBe(
        true,
      );
    });

    test('plays legally, and the same with the same seed @cases', () => {
      forAnyRules((rules) => void expect(logOf(rules, 0, 2)).toBe(logOf(rules, 0, 2)));
    });

    test('carries nothing between games @cases', () => {
      forAnyRules((rules) => {
        const used = playerUnder(rules);
        logOf(rules, 0, 2, used);
        expect(logOf(rules, 2, 3, used)).toBe(logOf(rules, 2, 3));
      });
    });

    test('chooses and rates moves the same whatever the hidden cards are @cases', () => {
      const answer = (game) => {
        const player = createPlayer(strategy, { rules: game.rules, rng: createRng('player'), options });
        return [player.choose(game.view), player.analyse?.(game.view)];
      };
      forAnyRules((rules) => {
        const [game, first, second] = [new Game(rules).deal('hidden'), new Game(rules), new Game(rules)];
        const rng = createRng('moves');
        for (; !game.over; game.play(game.legalMoves()[rng.below(game.legalMoves().length)])) {
          if (game.turns % 9 !== 0) continue;
          game.view.sample(first, rng);
          game.view.sample(second, rng);
          const [move, estimates] = answer(first);
          expect(answer(second)).toEqual([move, estimates]);
          if (!estimates) continue;
          expect(estimates.map((estimate) => estimate.move).sort()).toEqual(game.legalMoves().sort());
          expect(estimates.every(({ chance }) => chance >= 0 && chance <= 1)).toBe(true);
        }
      });
    });
  },
);
