// What only the page says. The game's own sentences are the terminal's.
import type { Effect } from '../../engine/effects.js';
import { RANK_NAMES } from '../../engine/notation.js';
import type { OptionName, Preset } from '../../engine/rules.js';
import type { SeriesKind } from '../state/series-kinds.js';
import type { Trouble } from '../state/trouble.js';

type Described = [name: string, description: string];

/** By what `--against` calls them. */
export const opponents = {
  'grandmaster:level=1': ['Beginner', 'The grandmaster at level 1 of 5. It misjudges much.'],
  'grandmaster:level=2': ['Amateur', 'The grandmaster at level 2 of 5. It plays a card whenever it can.'],
  'grandmaster:level=3': ['Regular', 'The grandmaster at level 3 of 5. It begins to draw by choice.'],
  'grandmaster:level=4': ['Expert', 'The grandmaster at level 4 of 5. It errs only where moves are close.'],
  grandmaster: ['Grandmaster', 'The strongest. It gathers cards patiently, so games are long.'],
  'grandmaster:brisk=true': [
    'Brisk grandmaster',
    'The grandmaster in a hurry: a little weaker, with shorter games.',
  ],
  champion: ['champion', 'A strong trained player, for rules without card effects or several cards at once.'],
  mcts: ['mcts', 'Searches a tree of imagined games before each move.'],
  mc: ['mc', 'Tries each move in imagined games.'],
  greedy: ['greedy', 'Plays from its longest suit, and saves its overs.'],
  'ace-first': ['ace-first', "Plays its aces first, like Radek Klein's program."],
  krejca: ['krejca', "Plays like Tomáš Krejča's program."],
  random: ['random', 'Plays any card that goes.'],
} satisfies Record<string, Described>;

const presets: Record<Preset, string> = {
  standard: 'Standard Prší',
  klein: "Radek Klein's Prší",
  krejca: "Tomáš Krejča's Prší",
  pub: 'Pub Prší',
  faraon: 'Faraón',
  maumau: 'Mau-Mau',
};

const options: Record<OptionName, string> = {
  players: 'Players',
  handSize: 'Cards dealt to each',
  sevenPenalty: 'Cards to draw for a seven',
  sevenCounter: 'A seven may answer a seven',
  aceCounter: 'An ace may answer an ace',
  overOnOver: 'An over may go on an over',
  voluntaryDraw: 'You may draw although you could play',
  playAfterDraw: 'A drawn card may be played at once',
  firstCard: 'The turned-up card',
  recycle: 'When the talon runs out, the pile is',
  redSevenReturns: 'The seven of hearts brings back a player who has just gone out',
  greenKing: 'The king of leaves',
  eightReverses: 'An eight reverses play, and any card goes on it',
  noSevenLast: 'Nobody may go out on a seven',
  finish: 'The game ends',
  maxTurns: 'Turns before a game is given up',
  several: 'Cards of one rank together',
};

const choices: Record<string, string> = {
  'firstCard=active': 'has its effect',
  'firstCard=inert': 'has no effect',
  'recycle=shuffle': 'shuffled',
  'recycle=flip': 'turned over as it is',
  'greenKing=off': 'is an ordinary card',
  'greenKing=draw': 'costs the next player 4 cards',
  'greenKing=stack': 'costs 4, and adds up with the seven of leaves',
  'finish=first': 'when the first player is out',
  'finish=places': 'when all have their places',
  'several=off': 'not allowed',
  'several=on': 'allowed',
  'several=burn': 'allowed, and all four give another move',
};

const effects: Record<Exclude<Effect, 'draw'> | 'plain', string> = {
  plain: 'Nothing',
  skip: 'The next player stands',
  again: 'Its player moves again',
  cancel: 'It cancels a debt',
  counter: 'Can be answered by its own rank',
  reverse: 'Reverses play',
  joker: 'Goes on any card',
  open: 'Any card goes on it',
  notLast: 'May not be the last card',
  single: 'Is always played alone',
};

const series: Record<SeriesKind, Described> = {
  none: ['Single games', 'The score sheet counts wins.'],
  'winner-fewer': [
    'Winner gets fewer',
    'The winner is dealt one card fewer next time. The first with none wins.',
  ],
  'loser-more': ['Loser gets more', 'The loser is dealt one card more next time, until that is too many.'],
  points: ['Penalty points', 'Cards left in hand count against you. At the limit, the fewest points win.'],
  'winners-points': [
    "Winner's points",
    "A game's winner scores the cards left in the others' hands. The first to reach the limit wins.",
  ],
};

const troubles: Record<Trouble, string> = {
  link: 'That link cannot be used. Ask for it again, or choose the rules yourself.',
  stored: 'What this browser had saved cannot be read, so it is set aside. You can start afresh.',
  noStorage: 'This browser will not save your game, so a reload ends it. You can still play.',
  log: 'That game cannot be opened. Choose a log that prsi-sim or this page has saved.',
  ruleFile: 'That rule file cannot be used. Your rules are unchanged.',
  thinking: 'The computer could not do its part. Check your connection, and try again.',
  page: 'Something went wrong on this page. Your game is saved.',
};

export const englishWords = {
  ...{ opponents, presets, options, choices, effects, series, troubles },
  ranks: RANK_NAMES,
  /** On a card's corner. */
  indices: ['7', '8', '9', '10', 'U', 'O', 'K', 'A'],

  menu: 'Menu',
  close: 'Close',
  cancel: 'Cancel',
  back: 'Back to the table',
  tryAgain: 'Try again',
  language: 'Language',
  theme: 'Colours',
  themes: { system: 'As the device', light: 'Light', dark: 'Dark' },
  pace: "Opponents' pace",
  paces: { slow: 'Slow', normal: 'Normal', fast: 'Fast' },
  auto: 'Move for me when I have no choice',

  motto: 'Follow the suit or the rank, and be the first with no cards left.',
  invitation: 'A game from a link',
  playNow: 'Play',
  against: (names: string): string => `Against: ${names}.`,
  choose: 'Choose opponents and rules',
  specialCards: 'Special cards',
  rules: 'Rules',
  ownRules: 'with changes',

  table: 'Card table',
  hand: 'Your hand',
  handOf: (name: string): string => `Hand: ${name}`,
  talon: 'Talon',
  top: 'Top card',
  suit: 'Suit to follow',
  history: 'The moves so far',
  place: (place: number): string => `Place ${place}`,
  clockwise: 'Play goes from left to right',
  anticlockwise: 'Play goes from right to left',
  yourTurn: 'Your turn.',
  turnOf: (name: string): string => `${name} is to move.`,
  stop: 'Stop',
  draw: (owed: number): string => (owed > 1 ? `Draw ${owed}` : 'Draw'),
  stand: 'Stand',
  endRun: 'End the run',
  keep: 'Keep it',
  nameSuit: 'Which suit do you name?',
  hint: 'Hint',
  best: (move: string): string => `Best: ${move}.`,
  takeBack: 'Take back',
  youWin: 'You win!',
  nextGame: 'Next game',
  newSeries: 'New series',
  forfeits: (name: string): string => `${name} forfeits.`,

  scoreSheet: 'Score sheet',
  game: 'Game',
  wins: 'Wins',
  won: 'won',
  noGames: 'No game has ended yet.',
  cardsNext: 'The cards that each is dealt next.',
  pointsTo: (limit: number, areWon: boolean): string =>
    `${areWon ? 'Points' : 'Penalty points'} so far, playing to ${limit}.`,

  newGame: 'New game',
  start: 'Start',
  opponentsHeading: 'Opponents',
  opponentCount: 'How many',
  opponent: (number: number): string => `Opponent ${number}`,
  unsuited: (name: string): string => `${name} cannot play these rules. Choose another player.`,
  preset: 'Start from',
  changeRules: 'Change the rules',
  cardEffects: 'Give cards other effects',
  cardEffectsNote:
    'An entry replaces whatever the options above say of that rank or card. An over always names a suit.',
  entryFor: 'Add an entry for',
  everyCard: (rank: string): string => `every ${rank}`,
  mainEffect: 'What it does',
  makesDraw: (count: number): string => `The next player draws ${count}`,
  remove: 'Remove',
  inWords: 'These rules in words',
  openRules: 'Open a rule file',
  saveRules: 'Save as a rule file',
  seriesHeading: 'Series',
  seriesKind: 'Kind',
  limit: 'Points that end it',
  values: 'What each rank counts',
  cardValues: 'Cards with a value of their own',
  double: "A game counts twice if its winner's last card is",
  add: 'Add',
  removeOne: (name: string): string => `Remove: ${name}`,
  maxGames: 'At most this many games',
  sharing: 'Seed and link',
  seed: 'Seed',
  seedNote: 'The same seed deals the same cards. Leave it empty for a new one.',
  link: 'A link to these rules and this seed',
  copyLink: 'Copy the link',
  copied: 'Copied.',
  earlier: 'Return to the earlier game',

  saveLog: 'Save as a log',
  openLog: 'Open a log',
  study: 'Study',
  studyLast: 'Study the last game',
  reading: 'Reading…',
  judging: 'The grandmaster is rating the moves…',
  viewpoint: 'Seen by',
  openHands: 'Show all hands',
  first: 'To the start',
  previous: 'One move back',
  next: 'One move on',
  last: 'To the end',
  turn: 'Turn',
  turnOfAll: (turn: number, turns: number): string => `Move ${turn} of ${turns}`,
  chances: 'Chance of winning',
  graph: (name: string): string => `The chance of winning after each move: ${name}`,
  graphNote: 'An orange bar reaches up to the chance after the best move.',
  costliest: 'Costliest moves',
  noMistakes: 'The grandmaster found no clear mistake.',
  coming: (made: string): string => `Next: ${made}.`,
  better: (move: string): string => `Better: ${move}.`,
  account: (own: string, others: string, luck: string): string =>
    `In points of chance: own mistakes ${own}, the others' mistakes ${others}, luck ${luck}.`,
  judgeNote:
    'The grandmaster sees only what that player saw. It is not perfect, and supposes good play afterwards.',
  playOn: 'Play on from here',
  logMatch: 'Table',
  round: 'Round',
  open: 'Open',
  nextLoss: 'Next loss',
  noSuchGame: 'The log has no such game.',
  noMoreGames: (hasTables: boolean): string =>
    `The log has no more of those${hasTables ? ' at this table' : ''}.`,

  match: 'Match of bots',
  matchNote: 'Each deal is played once from every seat, so that luck cancels out.',
  player: (letter: string): string => `Player ${letter}`,
  bot: 'Player',
  games: 'Games',
  run: 'Run the match',
  halt: 'Stop',
  result: 'Result',
  gamesOf: (played: string, all: string): string => `${played} of ${all} games`,
  winRate: 'Win rate',
  interval: '95% interval',
  isBest: (name: string): string => `${name} is the best of them.`,
  noneIsBest: 'These games do not show who is best.',
  stoppedEarly: 'You stopped it early. If that was because of the figures, trust them less.',
  lengths: (turns: string, unfinished: string): string =>
    `Turns a game: ${turns}. Unfinished games: ${unfinished}.`,
  sameCommand: 'This command gives the same result:',
};

export type Words = typeof englishWords;
