import type { JSX } from 'preact';
import { cardOf, Rank, Suit } from '../../engine/cards.js';
import { CardFace } from '../cards/card.js';
import { Button } from '../parts/button.js';
import { SeriesRules, SpecialCards } from '../parts/rules.js';
import type { Choice } from '../state/choice.js';
import { kindOf } from '../state/series-kinds.js';
import { playerName, rulesName, useWording } from '../words/wording.js';

const FAN = [
  cardOf(Suit.Hearts, Rank.Seven),
  cardOf(Suit.Bells, Rank.Under),
  cardOf(Suit.Leaves, Rank.Over),
  cardOf(Suit.Hearts, Rank.King),
  cardOf(Suit.Acorns, Rank.Ace),
];

interface Props {
  choice: Choice;
  isFromLink: boolean;
  onStart(): void;
  onChoose(): void;
}

export function Welcome({ choice, isFromLink, onStart, onChoose }: Props): JSX.Element {
  const { words } = useWording();
  const { rules, opponents, series, seed, first } = choice;
  const facts = [
    `${rulesName(words, choice)}.`,
    series && `${words.series[kindOf(series)][0]}.`,
    words.against(opponents.map((spec) => playerName(words, spec)).join(', ')),
    first && `${words.gameNumber(first.game + 1)}.`,
    isFromLink && `${words.seed}: ${seed}`,
  ];
  return (
    <main class="page welcome">
      <div class="fan">
        {FAN.map((card, at) => (
          <span key={card} style={{ rotate: `${12 * (at - 2)}deg` }}>
            <CardFace face={{ card }} />
          </span>
        ))}
      </div>
      <h2>{isFromLink ? words.invitation : words.motto}</h2>
      <Button class="primary" onClick={onStart}>
        {words.playNow}
      </Button>
      <p class="aside">{facts.filter(Boolean).join(' ')}</p>
      <h3>{words.specialCards}</h3>
      <SpecialCards rules={rules} />
      {series && <SeriesRules series={series} />}
      <Button onClick={onChoose}>{words.choose}</Button>
    </main>
  );
}
