// Ranks and cards to choose from, for the parts of the form that list some.
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Card, cardOf, Rank, Suit } from '../../engine/cards.js';
import type { CardEntries } from '../../engine/entries.js';
import { cardText, rankText } from '../../engine/notation.js';
import { capital } from '../../play/language.js';
import { Button } from '../parts/button.js';
import { type Control, Select } from '../parts/fields.js';
import { useWording, type Wording } from '../words/wording.js';

export interface Item {
  key: string;
  name: string;
}

/** Each rank, and then its cards. `card` stands for the entry. */
export const keysIn = ({ say, words }: Wording): (Item & { card: Card })[] =>
  Object.values(Rank).flatMap((rank) => [
    { key: rankText(rank), name: words.everyCard(words.ranks[rank]), card: cardOf(Suit.Bells, rank) },
    ...Object.values(Suit)
      .map((suit) => cardOf(suit, rank))
      .map((card) => ({ key: cardText(card), name: say.card(card), card })),
  ]);

/** Without a text, the entry is removed. */
export function withEntry(table: CardEntries, key: string, text: string | undefined): CardEntries {
  const { [key]: _earlier, ...others } = table;
  return text === undefined ? others : { ...others, [key]: text };
}

export function Adder<One extends Item>({
  label,
  items,
  onAdd,
}: {
  label: string;
  items: One[];
  onAdd(item: One): void;
}): JSX.Element {
  const { words } = useWording();
  const [chosen, setChosen] = useState('');
  // Arrows choose each option that they pass, so from the keyboard it takes Enter or the button.
  const isKeyed = useRef(false);
  const options = [['', '…'] as const, ...items.map(({ key, name }) => [key, name] as const)];
  function add(wanted: string): void {
    setChosen('');
    items.filter(({ key }) => key === wanted).forEach(onAdd);
  }
  function onKeyDown(event: KeyboardEvent): void {
    isKeyed.current = true;
    if (event.key !== 'Enter' || chosen === '') return;
    event.preventDefault();
    add(chosen);
  }
  const onPointerDown = (): void => {
    isKeyed.current = false;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears how its list is being used.
    <div class="adder" onKeyDown={onKeyDown} onPointerDown={onPointerDown}>
      <Select
        label={label}
        value={chosen}
        options={options}
        onChange={(key) => (isKeyed.current ? setChosen(key) : add(key))}
      />
      {chosen !== '' && <Button onClick={() => add(chosen)}>{words.add}</Button>}
    </div>
  );
}

interface Props extends Control<string[]> {
  legend: string;
  /** All that can be on the list. */
  items: Item[];
  /** Shows an item in place of its name. */
  show?(item: Item): JSX.Element;
  children?: ComponentChildren;
}

/** The value is the keys of those that are on it. */
export function CardList({ legend, items, value, onChange, show, children }: Props): JSX.Element {
  const { words } = useWording();
  return (
    <fieldset class="entry">
      <legend>{legend}</legend>
      {items
        .filter(({ key }) => value.includes(key))
        .map((item) => (
          <div key={item.key} class="listed">
            {show?.(item) ?? capital(item.name)}
            <Button
              aria-label={words.removeOne(item.name)}
              onClick={() => onChange(value.filter((key) => key !== item.key))}
            >
              ✕
            </Button>
          </div>
        ))}
      <Adder
        label={words.add}
        items={items.filter(({ key }) => !value.includes(key))}
        onAdd={({ key }) => onChange([...value, key])}
      />
      {children}
    </fieldset>
  );
}
