import { type Game, NOBODY } from '../engine/game.js';
import { MAX_DEALT, MAX_HAND_SIZE, type Rules, resolveRules } from '../engine/rules.js';
import {
  enterAll,
  fillSeats,
  type RuleOptions,
  rulesFor,
  type SeriesChoice,
  seriesSetup,
} from '../experiments/setup.js';
import { GameLog } from '../files/game-log.js';
import type { InProcess } from '../run/in-process.js';
import type { RunOptions } from '../run/run-options.js';
import { Session } from '../run/session.js';
import type { Entrant } from '../sim/batch.js';
import { Series } from '../sim/series.js';
import { Company } from './company.js';
import type { Language } from './language.js';
import { type Console, Person, Quit } from './person.js';
import { reviewLines } from './review.js';
import { playRound } from './round.js';

export interface SittingOptions extends RuleOptions, Partial<SeriesChoice>, Pick<RunOptions, 'seed'> {
  against?: string[];
  log?: string;
}

const CHAMPION = 'champion';
const HUMAN: Entrant = { strategy: 'human', options: {}, label: 'human', spec: 'human' };

function namesOf(bots: Entrant[], say: Language): string[] {
  const isShared = (label: string): boolean =>
    label === say.you || bots.filter((bot) => bot.label === label).length > 1;
  return [say.you, ...bots.map(({ label }, at) => (isShared(label) ? `${label} ${at + 1}` : label))];
}

function endingLines(game: Game, names: string[], say: Language): string[] {
  const placed = [...names.keys()]
    .filter((seat) => game.placeOf(seat) > 0)
    .sort((a, b) => game.placeOf(a) - game.placeOf(b));
  const hasPlaces = game.rules.finish === 'places' && placed.length > 0 && names.length > 2;
  return [
    '',
    ...(hasPlaces ? [say.places(placed.map((seat) => `${game.placeOf(seat)}. ${names[seat]}`))] : []),
    say.winner(game.winner === NOBODY ? undefined : names[game.winner]),
  ];
}

async function agreeRules(
  person: Person,
  console: Console,
  say: Language,
  isHandSizeGiven: boolean,
): Promise<Rules> {
  if (!console.isInteractive) return person.rules;
  if (await person.agrees(say.askRules)) console.tell(...say.rules(person.rules));
  if (isHandSizeGiven) return person.rules;
  const most = Math.min(MAX_HAND_SIZE, Math.floor(MAX_DEALT / person.rules.players));
  return resolveRules({ ...person.rules, handSize: await person.handSize(most) });
}

/** Seats the person with the bots, and plays until they leave. With piped input that is one game or series. */
export async function sitDown(options: SittingOptions, console: Console, say: Language): Promise<void> {
  const against = options.against ?? [CHAMPION];
  const setup = seriesSetup(rulesFor(against.length + 1, options), options);
  const session = await Session.open({ seed: options.seed, log: options.log, inProcess: true }, against);
  const local = session.local as InProcess;
  let log: GameLog | undefined;
  try {
    const entrants = (await enterAll(session, [CHAMPION, ...against])).map((entry) => entry.entrant);
    const [adviser, ...named] = await Promise.all(
      entrants.map(async (entrant) => ({
        entrant,
        contender: await local.host.contender(entrant, session.policy.moveTimeout),
      })),
    );
    const bots = fillSeats(named, setup.rules.players - 1);
    const players = [HUMAN, ...bots.map((bot) => bot.entrant)];
    const names = namesOf(players.slice(1), say);
    const person = new Person(console, say, setup.rules);
    console.tell(say.opening(session.seed));
    const rules = await agreeRules(person, console, say, options.rules?.handSize !== undefined);
    person.rules = rules;
    const company = new Company(rules, session.seed, bots, adviser, local);
    const series = setup.series && new Series(setup.series, rules);
    log = options.log === undefined ? undefined : new GameLog(options.log);

    for (let number = 0; ; number++) {
      const lineup = company.lineup(number);
      const round = company.deal(number, names, series?.handSizes(lineup));
      // A game that is left half-way is logged too.
      const decisions = await playRound(round, person, console, say).finally(() =>
        log?.append(`${JSON.stringify(company.record(number))}\n`, { seed: session.seed, rules, players }),
      );
      console.tell(...endingLines(round.game, round.names, say));
      if (series) {
        series.score(round.game, lineup);
        console.tell(
          say.seriesScore(
            series.round,
            names.map((name, player) => `${name} ${series.cards[player]}`).join(', '),
          ),
        );
        if (series.over) console.tell(say.seriesWinner(names.filter((_, player) => series.isWonBy(player))));
      }
      if (console.isInteractive && (await person.agrees(say.askReview)))
        console.tell(...reviewLines(decisions, say));
      if (series && !series.over) continue;
      if (!console.isInteractive || !(await person.agrees(say.askAgain))) return;
      series?.restart();
    }
  } catch (error) {
    if (!(error instanceof Quit)) throw error;
    console.tell(say.goodbye);
  } finally {
    log?.close();
    await session.close();
  }
}
