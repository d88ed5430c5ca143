// Vega takes longer to load than a match takes to play, so only `import()` may reach this file.
import * as vega from 'vega';
import { type Config, compile, type TopLevelSpec } from 'vega-lite';
import { CHART_COLOURS, light, VARIABLES } from '../theme.js';
import { COLOURS, GREY } from './chart.js';
import { widthOf } from './text.js';

const INK = light('ink');

const HOUSE_STYLE: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: light('raised'),
  padding: 6,
  // Its descriptions of single marks are expressions made from titles, which may be a user's text.
  aria: false,
  view: { stroke: null, continuousWidth: 300, continuousHeight: 200 },
  mark: { color: COLOURS[0] },
  text: { color: INK, fontSize: 12 },
  title: {
    anchor: 'start',
    color: INK,
    fontSize: 15,
    lineHeight: 19,
    subtitleColor: GREY,
    subtitleFontSize: 12,
    subtitleLineHeight: 15,
    subtitlePadding: 6,
    offset: 12,
  },
  axis: {
    labelColor: GREY,
    labelFontSize: 12,
    labelLimit: 0,
    titleColor: INK,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    titleLineHeight: 15,
    titlePadding: 8,
    gridColor: light('grid'),
    domainColor: light('line'),
    tickColor: light('line'),
  },
  // Horizontal, above its axis.
  axisY: { titleAngle: 0, titleAlign: 'left', titleBaseline: 'bottom', titleX: 0, titleY: -8 },
  axisQuantitative: { tickCount: 5, labelSeparation: 6 },
  header: { labelColor: INK, labelFontSize: 12, titleColor: INK, titleFontSize: 12 },
};

// Without a canvas Vega takes every letter for a wide one, which wastes a third of a phone's screen.
(vega as unknown as { textMetrics: { width: unknown } }).textMetrics.width = (
  { fontSize = 11, fontWeight }: { fontSize?: number; fontWeight?: string },
  text: unknown,
): number => widthOf(String(text ?? ''), fontWeight === 'bold' ? 1.12 * fontSize : fontSize);

/** Any Vega-Lite specification as static SVG in the house style, for a page that has the theme. */
export async function renderInline(spec: TopLevelSpec): Promise<string> {
  const compiled = compile(spec, { config: HOUSE_STYLE, logger: vega.logger(vega.Error) });
  const view = new vega.View(vega.parse(compiled.spec), { renderer: 'none' });
  const svg = await view.toSVG().finally(() => view.finalize());
  // XML has no way to write these.
  return svg.replace(/[\p{Cc}\ufffe\uffff]/gu, '\ufffd');
}

/** The same as a file of its own. */
export const renderChart = async (spec: TopLevelSpec): Promise<string> =>
  `${(await renderInline(spec)).replace('>', `><style>${VARIABLES}${CHART_COLOURS}</style>`.replaceAll('\n', ''))}\n`;
