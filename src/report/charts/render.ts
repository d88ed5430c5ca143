// Vega takes longer to load than a match takes to play, so only `import()` may reach this file.
import * as vega from 'vega';
import { type Config, compile, type TopLevelSpec } from 'vega-lite';
import { COLOURS, INK } from './chart.js';

const HOUSE_STYLE: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: 'white',
  padding: 8,
  // Its descriptions of single marks are expressions made from titles, which may be a user's text.
  aria: false,
  view: { stroke: null, continuousWidth: 300, continuousHeight: 200 },
  mark: { color: COLOURS[0] },
  text: { color: INK, fontSize: 12 },
  range: { category: COLOURS },
  title: {
    anchor: 'start',
    color: INK,
    fontSize: 15,
    subtitleColor: '#555',
    subtitleFontSize: 12,
    offset: 12,
  },
  axis: {
    labelColor: INK,
    labelFontSize: 12,
    titleColor: INK,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    titlePadding: 8,
    gridColor: '#e8e8e8',
    domainColor: '#999',
    tickColor: '#999',
  },
  axisQuantitative: { tickCount: 5, labelSeparation: 6 },
  legend: { orient: 'bottom', labelFontSize: 12, titleFontSize: 12, titleFontWeight: 'normal' },
  header: { labelFontSize: 12, titleFontSize: 12 },
};

// Without a canvas Vega takes every letter for a wide one, which wastes a third of a phone's screen.
(vega as unknown as { textMetrics: { width: unknown } }).textMetrics.width = (
  { fontSize = 11 }: { fontSize?: number },
  text: unknown,
): number => 0.57 * fontSize * String(text ?? '').length;

/** Any Vega-Lite specification as static SVG in the house style. Its own `config` overrides the style. */
export async function renderChart(spec: TopLevelSpec): Promise<string> {
  const compiled = compile(spec, { config: HOUSE_STYLE, logger: vega.logger(vega.Error) });
  const view = new vega.View(vega.parse(compiled.spec), { renderer: 'none' });
  const svg = await view.toSVG().finally(() => view.finalize());
  // XML has no way to write these.
  return `${svg.replace(/[\p{Cc}\ufffe\uffff]/gu, '\ufffd')}\n`;
}
