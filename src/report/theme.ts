// The colours of reports, light and dark. Those that the table's page has too are the same: see src/web/styles/base.css.

export const THEME = {
  paper: ['#f8f4ea', '#15191a'],
  raised: ['#fffdf8', '#232a2b'],
  ink: ['#231d14', '#ece8df'],
  faint: ['#5f574a', '#b0b0a6'],
  line: ['#cfc5b0', '#434d4e'],
  accent: ['#17543a', '#7fd1a5'],
  'felt-edge': ['#124430', '#0a211a'],
  loss: ['#c85200', '#ff9a4d'],
  alarm: ['#a81c24', '#ff9c94'],
  grid: ['#ece5d5', '#323b3c'],
  blue: ['#1f78c1', '#6db6ff'],
  purple: ['#a8479a', '#e59ad8'],
  ochre: ['#94780a', '#f6c844'],
} as const;
type Colour = keyof typeof THEME;

/** A chart is drawn in these, so that it needs no style sheet. `CHART_COLOURS` then swaps them for the variables. */
export const light = (name: Colour): string => THEME[name][0];

const NAMES = Object.keys(THEME) as Colour[];
const variables = (side: 0 | 1): string => NAMES.map((name) => `--${name}:${THEME[name][side]}`).join(';');

/** Paper is light, whatever the screen is. */
export const VARIABLES = `:root{color-scheme:light;${variables(0)}}
@media screen and (prefers-color-scheme:dark){:root{color-scheme:dark;${variables(1)}}}`;

const repaint = (name: Colour): string =>
  ['fill', 'stroke'].map((part) => `[${part}="${light(name)}"]{${part}:var(--${name})}`).join('');

/** The outline keeps lines from running through the letters. */
export const CHART_COLOURS = `${NAMES.map(repaint).join('')}
[class*="outlined"] text{stroke:var(--raised);stroke-width:5px;stroke-linejoin:round;paint-order:stroke}`;
