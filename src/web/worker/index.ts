// All that may take a moment: bots' moves, the judge, matches, and reading files.

import { expose } from 'comlink';
import { LRUCache } from 'lru-cache';
import { InputError } from '../../engine/input/errors.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import type { Rules } from '../../engine/rules.js';
import { ScriptedTalon } from '../../engine/scripted-talon.js';
import { HUMAN, MAX_RULE_FILE_BYTES } from '../../formats/constants.js';
import type { Studied } from '../../formats/page.js';
import type { Tally } from '../../formats/parts.js';
import { parseRuleFile, type RuleFile, tomlLines } from '../../formats/rule-file.js';
import { checkedText } from '../../formats/text.js';
import { type Answer, type Consultation, consult } from '../../sim/consult.js';
import type { Moment } from '../../sim/fault.js';
import { faultless } from '../../sim/fault-message.js';
import { withHeading } from '../../sim/record.js';
import { type RatedGame, rateGame } from '../../sim/review/one-game.js';
import { Table } from '../../sim/table.js';
import type { Opponent } from '../state/opponents.js';
import { recordsOf, type Saved } from '../state/sitting.js';
import { findGame } from './logs.js';
import { type Match, type MatchSoFar, playDeals } from './matches.js';
import { entrantOf, strategyOf } from './strategies.js';

const JUDGE: Opponent = 'grandmaster';

const tables = new LRUCache<string, Table>({
  max: 2,
  memoMethod: (key) => {
    const [rules, isScripted] = JSON.parse(key);
    return new Table(rules, isScripted ? new ScriptedTalon() : undefined);
  },
});
const tableFor = (rules: Rules, isScripted = true): Table => tables.memo(JSON.stringify([rules, isScripted]));

const work = {
  /** Fetches the weights while the person thinks. */
  async prepare(opponents: Opponent[], rules: Rules): Promise<void> {
    for (const opponent of opponents)
      tableFor(rules).player(await strategyOf(opponent, rules), entrantOf(opponent).options, 0);
  },

  /** The bot is taken through its earlier turns, so a reload or a move taken back changes none of its moves. */
  async ask(who: Opponent, rules: Rules, seed: string, position: Moment): Promise<Answer> {
    const strategy = await strategyOf(who, rules);
    const asked: Consultation = { lineup: [entrantOf(who)], rules, seed, position };
    return faultless(who, consult(asked, tableFor(rules), strategy));
  },

  async rate({ rules, seed, record }: Studied): Promise<RatedGame> {
    const judge = await strategyOf(JUDGE, rules);
    const rated = rateGame({ lineup: [entrantOf(JUDGE)], rules, seed, record }, tableFor(rules), judge);
    return faultless(JUDGE, rated);
  },

  playDeals: (match: Match, to: number, earlier?: Tally): Promise<MatchSoFar> =>
    playDeals(match, tableFor(match.rules, false), to, earlier),

  findGame,

  logText(saved: Saved): string {
    const { seed, rules, preset, opponents } = saved;
    const lines = recordsOf(saved).map((record) => `${JSON.stringify(record)}\n`);
    const players = [HUMAN, ...opponents.map(entrantOf)];
    return withHeading(lines.join(''), { seed, rules, ...presetToStore(rules, preset), players });
  },

  async readRuleFile(file: File): Promise<RuleFile> {
    if (file.size > MAX_RULE_FILE_BYTES)
      throw new InputError(`it is larger than the limit of ${MAX_RULE_FILE_BYTES / 1024} KB.`);
    return parseRuleFile(file.name, checkedText(new Uint8Array(await file.arrayBuffer())));
  },

  /** Without the number of players, so that the file suits any table. */
  ruleFileText: ({ players: _players, ...rules }: Rules): string => `${tomlLines(rules).join('\n')}\n`,
};
export type Work = typeof work;

expose(work);
