import type { SweepResult } from 'prsi-sim';
import { answerLines } from '../../src/report/document.js';
import { count } from '../../src/report/figures.js';
import { effectTable, interactionLines } from '../../src/report/kinds/sweep/effects.js';
import { definitionOf } from '../../src/report/metrics.js';
import { chartsOf, documentOf } from '../../src/report/present.js';
import type { Study } from '../study.js';

const GAMES = 1_000_000;

export default {
  title: 'Four house rules in every combination',
  runs: {
    sweep: `sweep --a greedy --b random --vary handSize=3..6 --vary aceCounter --vary greenKing --vary sevenCounter --metrics seatAdvantage,skillGap,meanTurns --games ${GAMES}`,
  },
  page({ sweep }) {
    const { metrics, variants } = sweep;
    const [{ title, spec }] = chartsOf(sweep);
    return {
      method: `\`greedy\` plays \`random\` on the same ${count(GAMES)} games under each of ${variants.length} variants. [Other players](../house-rules/README.md) may find otherwise. ${metrics.map((metric) => definitionOf(sweep, metric)).join(' ')} \`prsi-sim report sweep.json\` makes a page with every variant.`,
      findings: [
        ...answerLines({ ...documentOf(sweep), details: [] }),
        ...interactionLines(sweep, 'skillGap'),
        ...interactionLines(sweep, 'seatAdvantage'),
      ],
      chart: { title, ...spec },
      tables: [effectTable(sweep, metrics)],
    };
  },
} satisfies Study<SweepResult>;
