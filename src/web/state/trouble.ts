/** What went wrong. Each has a sentence in every language, which the error's own message follows. */
export type Trouble = 'link' | 'stored' | 'noStorage' | 'log' | 'ruleFile' | 'answers' | 'thinking' | 'page';

export type Complain = (trouble: Trouble, error: unknown) => void;
