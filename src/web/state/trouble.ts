/** What went wrong. Each has a sentence in every language, which the error's own message follows. */
export type Trouble =
  | 'link'
  | 'cutLink'
  | 'outdated'
  | 'stored'
  | 'noStorage'
  | 'log'
  | 'ruleFile'
  | 'answers'
  | 'thinking'
  | 'page';

export type Complain = (trouble: Trouble, error: unknown) => void;

/** The host has a newer version, and no longer this one's files. Only the name crosses from the worker. */
export const OUTDATED = 'Outdated';

export const outdated = (file: string): Error =>
  Object.assign(new Error(`${file} is gone.`), { name: OUTDATED });
