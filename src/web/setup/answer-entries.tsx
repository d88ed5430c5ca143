// The table `answers`. It offers only the cards that a debt can lie on, and those that can answer one.
import type { JSX } from 'preact';
import { listedIn, NO_ANSWER, SAME } from '../../engine/answers.js';
import { type CardSet, cardsOf, firstCard, rankOf } from '../../engine/cards.js';
import type { CardEntries } from '../../engine/entries.js';
import { findCards, namesText } from '../../engine/notation.js';
import { ruleTableOf } from '../../engine/rule-table.js';
import type { Rules } from '../../engine/rules.js';
import { Button } from '../parts/button.js';
import { useWording } from '../words/wording.js';
import { Adder, CardList, type Item, keysIn, withEntry } from './card-lists.js';

export function AnswerEntriesForm({
  rules,
  onChange,
}: {
  rules: Rules;
  onChange(answers: CardEntries): void;
}): JSX.Element {
  const wording = useWording();
  const { words } = wording;
  const { answers = {} } = rules;
  const { cards, carriers, responses } = ruleTableOf(rules);
  const keys = keysIn(wording);
  const items = keys.flatMap(({ key, name, card }) => [
    { key, name },
    ...(key.length === 1 ? [{ key: key + SAME, name: words.sameSuit(words.ranks[rankOf(card)]) }] : []),
  ]);
  const bearersIn = (key: string): CardSet => findCards(key) & (cards.draw | carriers);
  const set = (key: string, listed?: string[]): void =>
    onChange(withEntry(answers, key, listed && (listed.join('+') || NO_ANSWER)));

  function entry({ key, name }: Item): JSX.Element {
    const listed = answers[key] === NO_ANSWER ? [] : answers[key].split('+');
    const canAnswer = (word: string): boolean =>
      cardsOf(findCards(key)).every((top) => (listedIn(word, top) & (cards.skip | cards.again)) === 0);
    return (
      <CardList
        key={key}
        legend={words.answersOn(name)}
        items={items.filter((item) => listed.includes(item.key) || canAnswer(item.key))}
        value={listed}
        onChange={(next) => set(key, next)}
      >
        {listed.length === 0 && <p class="aside">{words.noAnswer}</p>}
        <Button onClick={() => set(key)}>{words.removeList}</Button>
      </CardList>
    );
  }

  return (
    <>
      <p class="aside">{words.answersNote}</p>
      {keys.filter(({ key }) => key in answers).map(entry)}
      <Adder
        label={words.answersFor}
        items={keys.filter(({ key }) => !(key in answers) && bearersIn(key) !== 0)}
        onAdd={({ key }) => set(key, namesText(responses[firstCard(bearersIn(key))]))}
      />
    </>
  );
}
