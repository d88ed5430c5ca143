import type { JSX } from 'preact';
import { type Card, type CardName, cardOf, Rank, rankOf, Suit } from '../../engine/cards.js';
import { cardText, parseCard } from '../../engine/notation.js';
import type { Rules } from '../../engine/rules.js';
import type { SeriesFormat } from '../../formats/parts.js';
import { cardRulesOf } from '../../play/card-rules.js';
import { namedValues } from '../../sim/series.js';
import { CardFace } from '../cards/card.js';
import { faceOf } from '../state/scene.js';
import { kindOf } from '../state/series-kinds.js';
import { useWording } from '../words/wording.js';

/** For a whole rank, a card without an effect of its own: leaves and hearts often have one. */
function exampleOf({ cards = {}, answers = {} }: Rules, { rank, suit }: CardName): Card {
  const examples = [Suit.Bells, Suit.Acorns].map((usual) => cardOf(suit ?? usual, rank));
  const [first, second] = rank % 2 === 0 ? examples : examples.reverse();
  return cardText(first) in { ...cards, ...answers } ? second : first;
}

export function SpecialCards({ rules }: { rules: Rules }): JSX.Element {
  const { say } = useWording();
  const sentences = new Map<Card, string[]>();
  for (const rule of cardRulesOf(rules)) {
    const card = exampleOf(rules, 'name' in rule ? rule.name : rule.names[0]);
    sentences.set(card, [...(sentences.get(card) ?? []), say.cardRule(rule)]);
  }
  const over = exampleOf(rules, { rank: Rank.Over });
  sentences.set(over, [say.overRule(rules), ...(sentences.get(over) ?? [])]);
  return (
    <ul class="special-cards">
      {[...sentences].map(([card, lines]) => (
        <li key={card}>
          <CardFace face={faceOf(rules, card)} />
          <p>{lines.join(' ')}</p>
        </li>
      ))}
    </ul>
  );
}

export function RulesInWords({ rules }: { rules: Rules }): JSX.Element {
  const { say } = useWording();
  return (
    <ul class="sentences">
      {say.rules(rules).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** What a series is, and what cards count in it. */
export function SeriesRules({ series }: { series: SeriesFormat }): JSX.Element {
  const { say, words } = useWording();
  const { limit, values, cardValues = {}, double = [] } = series;
  const nameOf = (key: string): string =>
    key.length > 1 ? say.card(parseCard(key)) : words.ranks[rankOf(parseCard(`${key}H`))];
  const worths = values
    ? namedValues({ values, cardValues }).map(([key, value]) => `${nameOf(key)} ${value}`)
    : [];
  return (
    <p class="aside">
      {words.series[kindOf(series)].join('. ')} {limit !== undefined && `${words.limit}: ${limit}. `}
      {worths.length > 0 && `${words.counts}: ${worths.join(', ')}. `}
      {double.length > 0 && `${words.double}: ${double.map(nameOf).join(', ')}.`}
    </p>
  );
}
