import { cardsOf, DRAW, Game, parseMove, parsePosition, play, resolveRules, STAND } from 'prsi-sim';
import { expect, test } from 'vitest';
import { Person } from '../../dist/src/cli/play/person.js';
import { czech } from '../../dist/src/play/czech.js';
import { debtRulesOf } from '../../dist/src/play/debt-rules.js';
import { english } from '../../dist/src/play/english.js';
import { dealtIn, playMove } from '../../dist/src/play/events.js';
import { narrate } from '../../dist/src/play/narration.js';
import { refusalOf } from '../../dist/src/play/refusal.js';
import { runHere, runJsonHere } from '../support/here.js';
import { atEveryTurn } from '../support/positions.js';

const LANGUAGES = [english, czech].map((language) => language((_, text) => text));
const NAMES = ['you', 'B', 'C', 'D', 'E', 'F'];
const KINGS = { cards: { K: 'draw5', U: 'cancel', OH: 'cancel' }, answers: { K: 'K+U:same', 7: '7+OH' } };
const PASSING = { players: 3, cards: { O: 'reverse' }, answers: { 7: '7+9:same+O', O: '9:same' } };

const told = (events) => LANGUAGES.map((say) => events.flatMap((event) => narrate(event, NAMES, say)));
const isBroken = (line) => !/^\p{Lu}.*[.!]$/u.test(line) || /undefined|NaN|object|\s[\s,.]|[,:]\./.test(line);
const isNamed = (names, card, top) =>
  names.some(
    ({ rank, suit, isSame }) =>
      rank === card % 8 && [undefined, card >> 3].includes(isSame ? top >> 3 : suit),
  );

test('under any rules, both languages explain, narrate and refuse in whole sentences', () => {
  atEveryTurn(
    (game) => {
      const copy = new Game(game.rules);
      const explained = LANGUAGES.map((say) => say.rules(game.rules));
      expect(explained[1]).toHaveLength(explained[0].length);
      expect([...explained, ...told([dealtIn(game, 0)])].flat().filter(isBroken)).toEqual([]);
      return () => {
        const legal = game.legalMoves();
        const lines = [...cardsOf(game.view.hand).map((card) => play(card, 0)), DRAW, STAND].flatMap(
          (move) => {
            const refusal = refusalOf(game.view, move);
            if (legal.includes(move) === (refusal !== undefined)) return `the move ${move} is misjudged`;
            if (refusal) return LANGUAGES.map((say) => refusal(say.refusals));
            copy.copyFrom(game);
            return told(playMove(copy, move, game.seat)).flat();
          },
        );
        expect(lines.filter(isBroken)).toEqual([]);
      };
    },
    { runs: 60 },
  );
});

test('under any rules, refusals and explanations name just the true answers, and what they do', () => {
  const seen = new Set();
  atEveryTurn(
    (game) => {
      const [copy, debtRules] = [new Game(game.rules), debtRulesOf(game.rules)];
      return () => {
        const { view, owed, top } = game;
        if (owed === 0 && !view.stopped) return;
        const hand = cardsOf(view.hand);
        const names = (_, answers) => answers;
        const answers = refusalOf(view, owed > 0 ? STAND : DRAW)({ owed: names, stopped: names });
        expect(hand.filter((card) => isNamed(answers, card))).toEqual(cardsOf(view.playable));
        if (owed === 0 || debtRules.length === 0 || hand.length === 1) return;
        const { ways } = debtRules.find((rule) => isNamed(rule.names, top));
        for (const card of hand) {
          const way = ways.find((one) => isNamed(one.names, card, top));
          expect(way !== undefined).toBe(game.isLegal(play(card, 0)));
          if (!way) continue;
          copy.copyFrom(game);
          copy.play(play(card, 0));
          const debts = { added: owed + view.debtOf(card), doubled: Math.min(32, 2 * owed), ended: 0 };
          expect(copy.owed + copy.runDebt).toBe(debts[way.fate] ?? owed);
          if (!(way.fate in debts)) expect(copy.direction !== game.direction).toBe(way.fate === 'sentBack');
          seen.add(way.fate);
        }
      };
    },
    { runs: 400 },
  );
  expect(seen.size).toBe(5);
});

// biome-ignore format: a case is a row
test.each([
  [KINGS, 'A debt on a king can be answered: a king adds its own cards to it; the under of the same suit ends it.', 'Braní po králi se dá přebít: král k němu přidá své karty; spodek stejné barvy ho zruší.'],
  [KINGS, 'An under ends only a debt that it may be played onto. Nobody draws then.', 'Spodek ruší jen takové braní, na které se smí zahrát.'],
  [PASSING, 'A debt on a seven can be answered: a seven adds its own cards to it; the nine of the same suit hands it on unchanged; an over sends it back unchanged.', 'Braní po sedmě se dá přebít: sedma k němu přidá své karty; devítka stejné barvy ho beze změny pošle dál; svršek ho beze změny pošle zpět.'],
  [PASSING, 'Nothing answers a debt that was passed with a nine.', 'Braní poslané devítkou se přebít nedá.'],
  [PASSING, 'A debt that was passed with an over can be answered: the nine of the same printed suit hands it on unchanged.', 'Braní poslané svrškem se dá přebít: devítka stejné natištěné barvy ho beze změny pošle dál.'],
  [{ answers: { 7: '7:same' } }, 'Nothing answers a debt on a seven.', 'Braní po sedmě se přebít nedá.'],
  [{ debts: 'double' }, 'A debt on a seven can be answered: a seven doubles it.', 'Braní po sedmě se dá přebít: sedma ho zdvojnásobí.'],
  [{ cards: { O: 'skip+counter' } }, 'An over makes the next player stand, unless they pass it on with an over.', 'Po svrškovi další hráč stojí, pokud ho nepřebije dalším svrškem.'],
  [{ cards: { KB: 'draw3+revive' } }, 'The king of bells brings back the next player, if they have just gone out.', 'Kulový král vrací do hry dalšího hráče, který právě dohrál.'],
  [{ redSevenReturns: true, cards: { '7H': 'plain' }, answers: { 7: '7' } }, 'The seven of hearts brings back a player who has just gone out, if it hands them a debt.', 'Červená sedma vrací do hry hráče, který právě dohrál, pokud na něj posílá braní.'],
  [{ drawUntilPlayable: true }, "Follow the suit or the top card's rank, or draw until you get a card that goes.", 'Zahraj kartu stejné barvy nebo hodnoty, anebo lízej, dokud ti nepřijde karta, která se hodí.'],
  [{ playAfterDebt: true }, 'After drawing for a debt you take an ordinary turn. Any other draw ends your turn.', 'Kdo bere trestné karty, pak ještě normálně hraje. Obyčejným líznutím tah končí.'],
  [{ firstCard: 'plain' }, 'If the turned-up card is a seven, an over or an ace, more are turned onto it until another kind is on top or the talon runs out.', 'Když se jako první otočí sedma, svršek nebo eso, otáčejí se další karty, dokud není nahoře jiná nebo nedojde balíček.'],
  [{ firstCard: 'inert', eightReverses: true }, 'The turned-up card has no effect, except that any card goes on an eight.', 'První otočená karta nemá účinek, jen na osmu jde i tak cokoli.'],
])('%j is explained: %s', (rules, ...sentences) => {
  for (const [at, say] of LANGUAGES.entries()) expect(say.rules(resolveRules(rules))).toContain(sentences[at]);
});

test.each([
  [KINGS, /any debt|unless they add|každé braní/],
  [{ debts: 'double', several: 'on', greenKing: 'stack' }, /add up|they add|sčít/],
  [{ several: 'on', overOnOver: false, cards: { O: 'again' } }, /own overs|vlastní svršky/],
])('the explanation of %j does not say %s', (rules, falsehood) => {
  expect(LANGUAGES.flatMap((say) => say.rules(resolveRules(rules))).join()).not.toMatch(falsehood);
});

// biome-ignore format: a case is a row
test.each([
  [PASSING, 'hands 9H 8B, 8A, 8L; pile 7H; owed 2', '9H', 'The debt of 2 cards is handed on.', 'Braní (2 karty) jde dál.'],
  [PASSING, 'hands OL 8B, 8A, 8L; pile 7H; owed 2', 'OL:B', 'The debt of 2 cards is sent back.', 'Braní (2 karty) jde zpět.'],
  [{ ...PASSING, several: 'on' }, 'hands OL OB 8B, 8A, 8L; pile 7H; owed 2', 'OL:B stand', 'You end the run. The debt of 2 cards is sent back.', 'Už nic nepřidáváš. Braní (2 karty) jde zpět.'],
  [{ ...PASSING, several: 'on' }, 'hands OL OB 8B, 8A, 8L; pile 7H; owed 2', 'OL:B OB:B', 'The debt of 2 cards is handed on.', 'Braní (2 karty) jde dál.'],
  [{ several: 'on', cards: { '9L': 'cancel' }, answers: { 7: '9H' } }, 'hands 9H 9L 8B, 8A; pile 7H; owed 2', '9H 9L', 'The debt is cancelled.', 'Braní se ruší.'],
  [{ debts: 'double' }, 'hands 7A 8B, 8A; pile 7L 7H; owed 4', '7A', 'The debt grows to 8 cards.', 'Braní roste na 8 karet.'],
  [{ drawUntilPlayable: true }, 'hands 8B, 8A; pile 9H; talon TL KH *', 'draw', 'You draw: ten of leaves, king of hearts.', 'Bereš zelenou desítku, červeného krále.'],
  [{ playAfterDebt: true, cards: { K: 'draw1+revive' } }, 'hands 9H, KH 8A; pile 8H', '9H KH draw', 'You are back in the game. You move again.', 'Vracíš se do hry. Hraješ znovu.'],
])('under %j, in %s, %s is told', (rules, position, moves, ...endings) => {
  const game = parsePosition(position, rules);
  const events = moves.split(' ').map((move) => playMove(game, parseMove(move), game.seat));
  for (const [at, lines] of told(events.at(-1)).entries())
    expect(lines.join(' ').slice(-endings[at].length)).toBe(endings[at]);
});

// biome-ignore format: a case is a row
test.each([
  [KINGS, 'hands UL 8B, ?; pile KH; owed 5', 'UL', 'You owe 5 cards: play a king or the under of hearts or draw.', 'Máš brát 5 karet: zahraj krále nebo červeného spodka, nebo ber.'],
  [PASSING, 'hands 7A 8B, ?, ?; pile 7H 9H; owed 2', '7A', 'You owe 2 cards: draw.', 'Máš brát 2 karty: ber.'],
  [PASSING, 'hands 9L 8B, ?, ?; pile 7H OB:L; owed 2', '9L', 'You owe 2 cards: play the nine of bells or draw.', 'Máš brát 2 karty: zahraj kulovou devítku, nebo ber.'],
])('under %j, in %s, %s is refused with the real answers', (rules, position, move, ...reasons) => {
  const refusal = refusalOf(parsePosition(position, rules).view, parseMove(move));
  expect(LANGUAGES.map((say) => refusal(say.refusals))).toEqual(reasons);
});

test.each([
  ['pile 9H', 'Your move (0 to draw until a card goes): '],
  ['pile 7H; owed 2', 'Your move (0 to draw): '],
])('under drawUntilPlayable, with %s, the prompt is %s', async (pile, prompt) => {
  const { view, rules } = parsePosition(`hands 8B, ?; ${pile}`, { drawUntilPlayable: true });
  const asked = [];
  await new Person({ ask: async (text) => asked.push(text) && '0' }, LANGUAGES[0], rules, false).move(view);
  expect(asked).toEqual([prompt]);
});

test('the cards that were covered at the start are told, replayed and reviewed', async () => {
  const flags = '--rule firstCard=plain --seed 15 --game 0 --in-process';
  const [{ under, top }] = (await runJsonHere(`replay ${flags}`)).games;
  expect(under).toHaveLength(2);
  expect((await runHere(`replay ${flags}`)).stdout).toMatch(
    new RegExp(`${under[0]} covered\\s+${under[1]} covered\\s+${top} turned up`),
  );
  expect((await runHere(`review ${flags}`)).stdout.replace(/\s+/g, ' ')).toContain(
    'nine of hearts turned up onto ace of hearts, over of leaves;',
  );
  const [lines] = told([dealtIn(new Game({ firstCard: 'plain' }).deal('15'), 0)]);
  expect(lines.join(' ')).toMatch(/^Turned up and covered: \w+ of \w+, \w+ of \w+\. The .* is turned up\./);
});

test('the list of rules says how to write answers, and what cannot be written', async () => {
  expect((await runHere('rules')).stdout).toMatch(
    /answers\.K=U:same.*cannot express.*No card can call a rank/s,
  );
});
