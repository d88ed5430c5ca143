import { MAX_DEALT, MAX_HAND_SIZE, type Rules, resolveRules } from '../../engine/rules.js';
import {
  fillSeats,
  type RuleOptions,
  rulesFor,
  type SeriesChoice,
  seriesSetup,
} from '../../experiments/setup.js';
import { GameLog } from '../../files/game-log.js';
import type { GameRecord } from '../../formats/log.js';
import type { StoredEntrant } from '../../formats/parts.js';
import { loadBuiltIn } from '../../plugins/load.js';
import { InProcess } from '../../run/in-process.js';
import { findEntrants } from '../../run/local.js';
import { planRun, type RunOptions } from '../../run/plan.js';
import type { Event } from '../../sitting/events.js';
import type { Language } from '../../sitting/language.js';
import { playerNames, reviewLines } from '../../sitting/narration.js';
import { Sitting } from '../../sitting/sitting.js';
import { type Console, Person, Quit } from './person.js';
import { eventLines, hintLines, turnLines } from './screen.js';

export interface SittingOptions
  extends RuleOptions,
    Partial<SeriesChoice>,
    Pick<RunOptions, 'seed' | 'kernel'> {
  against?: string[];
  log?: string;
}

const CHAMPION = 'champion';
const HUMAN: StoredEntrant = { strategy: 'human', options: {}, label: 'human', spec: 'human' };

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

interface Terminal {
  console: Console;
  person: Person;
  say: Language;
  /** By player. */
  names: string[];
  /** Runs a step in which a bot's code may run. */
  guarded(step: () => Event[]): Event[];
}

async function playGame(sitting: Sitting, { console, person, say, names, guarded }: Terminal): Promise<void> {
  const seatNames = sitting.lineup.map((player) => names[player]);
  while (!sitting.isGameOver) {
    const { view } = sitting;
    if (view) console.tell(...turnLines(view, seatNames, say));
    const events = view
      ? sitting.play(await person.move(view, () => hintLines(sitting.estimates(), say)))
      : guarded(() => sitting.playBot());
    console.tell(...eventLines(events, names, say));
  }
}

/** With piped input this is one game or series. `keep` gets each game, one that is left half-way too. */
async function playGames(
  sitting: Sitting,
  terminal: Terminal,
  keep: (record: GameRecord) => void,
): Promise<void> {
  const { console, person, say, names, guarded } = terminal;
  do {
    console.tell(
      ...eventLines(
        guarded(() => sitting.deal()),
        names,
        say,
      ),
    );
    await playGame(sitting, terminal).finally(() => keep(sitting.record()));
    if (console.isInteractive && (await person.agrees(say.askReview)))
      console.tell(...reviewLines(sitting.mistakes(), say));
  } while (sitting.isInSeries || (console.isInteractive && (await person.agrees(say.askAgain))));
}

/** Seats the person with the bots, and plays until they leave. */
export async function sitDown(options: SittingOptions, console: Console, say: Language): Promise<void> {
  const against = options.against ?? [CHAMPION];
  const setup = seriesSetup(rulesFor(against.length + 1, options), options);
  const plan = await planRun({ seed: options.seed, log: options.log, kernel: options.kernel }, against);
  const { seed } = plan;
  const local = new InProcess();
  let log: GameLog | undefined;
  try {
    const bots = fillSeats(await findEntrants(plan, local), setup.rules.players - 1);
    const strategies = await Promise.all(bots.map((bot) => local.loader.load(bot, plan.policy)));
    const person = new Person(console, say, setup.rules);
    console.tell(say.opening(seed));
    const rules = await agreeRules(person, console, say, options.rules?.handSize !== undefined);
    person.rules = rules;
    const sitting = new Sitting({
      ...setup,
      rules,
      seed,
      bots,
      strategies,
      adviser: await loadBuiltIn(CHAMPION),
    });
    const names = playerNames(
      bots.map(({ label }) => label),
      say,
    );
    log = options.log === undefined ? undefined : new GameLog(options.log);
    await playGames(
      sitting,
      { console, person, say, names, guarded: (step) => local.guarded(step) },
      (record) => log?.append(`${JSON.stringify(record)}\n`, { seed, rules, players: [HUMAN, ...bots] }),
    );
  } catch (error) {
    if (!(error instanceof Quit)) throw error;
    console.tell(say.goodbye);
  } finally {
    log?.close();
    await local.close();
  }
}
