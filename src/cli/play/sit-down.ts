import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../engine/input/errors.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import type { Rules } from '../../engine/rules.js';
import { fillSeats, type RuleOptions, rulesFor } from '../../experiments/setup.js';
import { HUMAN } from '../../formats/constants.js';
import type { GameRecord } from '../../formats/log.js';
import { loadBuiltIn } from '../../host/plugins/load.js';
import type { Language } from '../../play/english.js';
import type { Event } from '../../play/events.js';
import { LocalSitting } from '../../play/local-sitting.js';
import { playerNames, reviewLines } from '../../play/narration.js';
import { InProcess } from '../../run/in-process.js';
import { findEntrants } from '../../run/local.js';
import { type OTHER_FILES, type PlanOptions, type RunPlan, withPlan } from '../../run/plan.js';
import { Witness } from '../../run/witness.js';
import type { Entrant } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { TRAINED_PLAYER } from '../../sim/flags.js';
import { refusalIn } from '../../sim/refusal.js';
import { type SeriesChoice, seriesSetup } from '../../sim/series-setup.js';
import type { Strategy } from '../../strategy/contract.js';
import { warnOf } from '../terminal.js';
import { type Console, Person, Quit } from './person.js';
import { eventLines, hintLines, turnLines } from './screen.js';
import { SittingLog } from './sitting-log.js';

export interface SittingOptions
  extends RuleOptions,
    Partial<SeriesChoice>,
    Pick<PlanOptions, 'seed' | 'kernel' | 'log' | typeof OTHER_FILES> {
  against?: string[];
  /** Whether a move is made unasked when there is no other. */
  auto?: boolean;
}

/** Runs a step in which a bot's code may run, and then says what else it did. */
type Guarded = (step: () => Event[]) => Promise<Event[]>;

/** `names` go by player. */
async function playGame(sitting: LocalSitting, person: Person, names: string[], guarded: Guarded) {
  const { console, say } = person;
  const seatNames = sitting.lineup.map((player) => names[player]);
  while (!sitting.isGameOver) {
    const { view } = sitting;
    if (view) console.tell(...turnLines(view, seatNames, say));
    const events = view
      ? sitting.play(await person.move(view, () => hintLines(view, sitting.estimates(), say)))
      : await guarded(() => sitting.playBot());
    console.tell(...eventLines(events, names, say));
  }
}

/** With piped input this is one game or series. `keep` gets each game, one that is left half-way too. */
async function playGames(
  sitting: LocalSitting,
  person: Person,
  labels: string[],
  guarded: Guarded,
  keep: (record: GameRecord) => void,
): Promise<void> {
  const { console, say } = person;
  const names = playerNames(labels, say);
  do {
    console.tell(...eventLines(await guarded(() => sitting.deal()), names, say));
    await playGame(sitting, person, names, guarded).finally(() => keep(sitting.record()));
    if (console.isInteractive && (await person.agrees(say.askReview)))
      console.tell(...reviewLines(sitting.mistakes(), say));
  } while (sitting.isInSeries || (console.isInteractive && (await person.agrees(say.askAgain))));
}

function guardOf(plan: RunPlan, { loader }: InProcess, bots: Entrant[], rules: Rules): Guarded {
  const witness = new Witness(plan, bots);
  let told = 0;
  return async (step) => {
    const events = loader.guard.run(step);
    await setImmediate();
    const { fault, caveats = [], ...observed } = await loader.observe(bots, rules, plan.policy);
    if (fault) throw faultError(bots[fault.player].label, fault);
    // A person needs no warning that an opponent is not at its best.
    witness.note(bots, rules, { ...observed, caveats: caveats.filter(({ isOfRules }) => !isOfRules) });
    warnOf({ warnings: witness.warnings.slice(told) });
    told = witness.warnings.length;
    return events;
  };
}

async function sit(plan: RunPlan, options: SittingOptions, console: Console, say: Language): Promise<void> {
  const { seed } = plan;
  const setup = seriesSetup(rulesFor(plan.inputs.length + 1, options), options);
  const log = plan.log === undefined ? undefined : await SittingLog.open(plan.log);
  const local = new InProcess();
  try {
    const bots = fillSeats(await findEntrants(plan, local), setup.rules.players - 1);
    const refusal = refusalIn(bots, setup.rules);
    if (refusal) throw new InputError(refusal);
    const strategies: Strategy[] = [];
    for (const [at, bot] of bots.entries())
      strategies.push(await local.loader.load(bot, plan.policy, bots.slice(0, at)));
    const person = new Person(console, say, setup.rules, options.auto === true);
    console.tell(say.opening(seed));
    if (console.isInteractive) await person.agreeRules(options.rules?.handSize !== undefined);
    const { rules } = person;
    const judge = await loadBuiltIn('grandmaster');
    const sitting = new LocalSitting({ ...setup, rules, seed, bots, strategies, judge });
    const labels = bots.map(({ label }) => label);
    const guarded = guardOf(plan, local, bots, rules);
    const heading = { seed, rules, ...presetToStore(rules, plan.preset), players: [HUMAN, ...bots] };
    await playGames(sitting, person, labels, guarded, (record) => log?.add(record, heading));
  } catch (error) {
    if (!(error instanceof Quit)) throw error;
    console.tell(say.goodbye);
  } finally {
    log?.close();
    await local.close();
  }
}

/** Seats the person with the bots, and plays until they leave. */
export const sitDown = (options: SittingOptions, console: Console, say: Language): Promise<void> =>
  withPlan(options, options.against ?? [TRAINED_PLAYER], (plan) => sit(plan, options, console, say));
