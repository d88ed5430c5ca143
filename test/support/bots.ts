/** A plugin that runs `deed` whenever an ace is on top, and otherwise plays its first legal move. */
export const pluginThat = (
  deed,
  preamble = '',
) => `import { defineStrategy, Rank, rankOf, type View } from 'prsi-sim';
${preamble}
export default defineStrategy({
  name: 'bad',
  create: () => ({
    choose(view: View) {
      if (rankOf(view.top) === Rank.Ace) { ${deed} }
      return view.legalMoves()[0];
    },
  }),
});
`;

/** The same as an external bot, which adds its process id to the file `pids`. */
export const botThat = (deed, preamble = '') => `const fs = require('node:fs');
fs.appendFileSync('pids', process.pid + '\\n');
const reply = (message) => console.log(JSON.stringify(message));
${preamble}
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { type, view, legal } = JSON.parse(line);
  if (type === 'hello') reply({ protocol: 1 });
  if (type !== 'move') return;
  if (view.top[0] === 'A') { ${deed} }
  reply({ move: legal[0] });
});
`;
