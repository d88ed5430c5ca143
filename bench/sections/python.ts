import { paces } from '../pace.js';
import type { Section } from '../section.js';

const BOT = 'exec:python3 examples/bot.py';

export default {
  title: 'the Python example against itself (needs python3)',
  async *measure() {
    const [bot, greedy] = await paces({ players: [BOT, BOT] }, { players: ['greedy', 'greedy'] });
    const baseline = { name: 'greedy', value: greedy.turnsPerSecond };
    yield { name: 'examples/bot.py', value: bot.turnsPerSecond, unit: 'moves/s', baseline };
  },
} satisfies Section;
