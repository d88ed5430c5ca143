import { parseCard, parseMove } from '../../../engine/notation.js';
import type { GameReviewResult } from '../../../formats/results.js';
import type { RatedMove } from '../../../formats/review.js';
import { english } from '../../../play/english.js';
import { moveName } from '../../../play/narration.js';
import { type Chart, COLOURS, guide, quantity, WIDTH } from '../../charts/chart.js';
import { type Presenter, rulesText } from '../../document.js';
import { percent, points, signed } from '../../figures.js';
import { nameOf } from '../../labels.js';
import { moveInWords } from './examples.js';
import { gamesFlags, judgeFlags, judgeNote } from './mistakes.js';

/** A smaller loss would be shown as 0.0 points. */
const LEAST_SHOWN = 0.0005;

const say = english((_, text) => text);
const moveWords = (text: string): string => (text === 'forfeit' ? text : moveName(parseMove(text), say));
const cardsWords = (cards: string[]): string => cards.map((card) => say.card(parseCard(card))).join(', ');

function moveRow(result: GameReviewResult, rated: RatedMove): string[] {
  const { turn, seat, move, drawn = [], chance, best, loss = 0, luck } = rated;
  const isMistake = best !== undefined && loss >= LEAST_SHOWN;
  return [
    String(turn),
    nameOf(result, result.lineup[seat]),
    drawn.length > 0 ? `${move}: ${cardsWords(drawn)}` : moveWords(move),
    isMistake ? moveWords(best) : '',
    isMistake ? points(loss) : '',
    chance === undefined ? '' : percent(chance),
    luck === undefined ? '' : signed(100 * luck),
  ];
}

function endRow(result: GameReviewResult): string[] {
  const { account, moves, player } = result;
  const rest = moves.reduce((left, { luck = 0 }) => left - luck, account.luck);
  return ['End', nameOf(result, player), '', '', '', percent(account.end), signed(100 * rest)];
}

function verdictOf(result: GameReviewResult): string {
  const { account, winner, moves, lineup, player } = result;
  const ending = winner === null ? 'did not finish the game' : lineup[winner] === player ? 'won' : 'lost';
  const [worst] = moves
    .filter(({ seat, loss = 0 }) => lineup[seat] === player && loss >= LEAST_SHOWN)
    .sort((a, b) => (b.loss ?? 0) - (a.loss ?? 0));
  const others = lineup.length > 2 ? "the others'" : "the opponent's";
  return [
    `${nameOf(result, player)} ${ending}. Summed over all moves from an even ${percent(account.start)}, its own mistakes took ${points(account.ownMistakes)} points, ${others} gave it ${points(account.othersMistakes)}, and luck ${account.luck < 0 ? 'took' : 'gave it'} ${points(Math.abs(account.luck))}.`,
    ...(account.isCutShort ? [`That left it at ${percent(account.end)} when its game was cut short.`] : []),
    ...moves
      .filter(({ move }) => move === 'forfeit')
      .map(({ seat, turn }) => `${nameOf(result, lineup[seat])} forfeited on turn ${turn}.`),
    ...(worst
      ? [
          `Its worst move was on turn ${worst.turn}: ${moveInWords(parseMove(worst.move))}, where ${moveInWords(parseMove(worst.best as string))} is better.`,
        ]
      : []),
  ].join('\n');
}

function chartsOf({ moves, lineup, player, account }: GameReviewResult): Chart[] {
  const values = moves.flatMap(({ turn, seat, chance, loss = 0 }) =>
    lineup[seat] === player && chance !== undefined
      ? { turn, value: 100 * chance, best: 100 * (chance + loss) }
      : [],
  );
  if (values.length === 0) return [];
  const x = { ...quantity('turn', 'Turn'), axis: { tickMinStep: 1 } };
  const y = { ...quantity('value', 'Chance of winning (%)'), scale: { domain: [0, 100] } };
  return [
    {
      title: 'The chance after each of its moves',
      caption:
        'An orange bar reaches up to the chance after the best move. The dashed line is an even share.',
      spec: {
        width: WIDTH,
        data: { values },
        layer: [
          guide('y', 100 * account.start),
          {
            mark: { type: 'rule', strokeWidth: 4, color: COLOURS[1] },
            encoding: { x, y, y2: { field: 'best' } },
          },
          { mark: { type: 'line', point: true }, encoding: { x, y } },
        ],
      },
    },
  ];
}

export const gameReview: Presenter<GameReviewResult> = {
  document(result) {
    const { game, round, hands, lineup, top, under, player } = result;
    const dealt = hands.map((hand, seat) => `to ${nameOf(result, lineup[seat])} ${cardsWords(hand)}`);
    return {
      title: `Review of game ${game}${round === undefined ? '' : `, round ${round},`} for ${nameOf(result, player)}`,
      subtitle: `Dealt ${dealt.join('; ')}; ${cardsWords([top])} turned up${under ? ` onto ${cardsWords(under)}` : ''}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        {
          title: 'Move by move',
          head: ['Turn', 'Player', 'Move', 'Better', 'Loss', "Mover's chance", 'Luck before'],
          rows: [...result.moves.map((move) => moveRow(result, move)), endRow(result)],
          textColumns: 4,
          names: { title: 'Turn', columns: 2 },
        },
      ],
      notes: [
        "A chance is the mover's own, as far as they could know, so the players' need not add up. Loss and luck are in points.",
        "Luck is whatever else changed the player's chance since its last move: the cards, and the judge's errors.",
        'A chance that is thrown away can come back and be thrown away again, so totals may pass 100 points.',
        judgeNote(result),
      ],
      verdict: verdictOf(result),
    };
  },
  charts: chartsOf,
  rows: (result) =>
    result.moves.map(({ turn, seat, move, drawn, chance, best, loss, luck }) => ({
      game: result.game,
      round: result.round,
      turn,
      seat,
      strategy: result.players[result.lineup[seat]].label,
      move,
      drawn: drawn?.join(' '),
      chance,
      best,
      loss,
      luck,
      judge: result.judge.label,
      rules: rulesText(result),
    })),
  flags: (result) => [
    'review',
    ...gamesFlags(result, result.file),
    ...['--game', String(result.game)],
    ...(result.round === undefined ? [] : ['--round', String(result.round)]),
    ...judgeFlags(result),
  ],
};
