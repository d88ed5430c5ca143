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

/** A plugin that needs no compiler. `members` are its player's, and replace the usual ones. */
export const quickPlugin = (members = '', preamble = '', name = 'mine') => `${preamble}
module.exports = {
  name: '${name}',
  create: () => ({ choose: (view) => view.legalMoves()[0], ${members} }),
};
`;

/** A `choose` that runs `deed` whenever an ace is on top. */
export const onAce = (deed) =>
  `choose(view) { if ((view.top & 7) === 7) { ${deed} } return view.legalMoves()[0]; }`;

/** A `choose` that plays the legal move at `index`, which may count from the end. */
export const picking = (index) =>
  `choose: (view) => { const moves = view.legalMoves(); return moves.slice(0, Math.max(1, moves.length - 1)).at(${index}); }`;

/** An external bot that plays its first or last card, as the expression `index` says when it starts. */
export const pythonBot = (index, preamble = '') => `import json, sys
${preamble}
index = ${index}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"protocol":1}', flush=True)
    if message["type"] == "move":
        print(json.dumps({"move": (message["legal"][:-1] or message["legal"])[index]}), flush=True)
`;
