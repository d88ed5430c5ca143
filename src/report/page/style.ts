import { CHART_COLOURS, VARIABLES } from '../theme.js';

export const STYLE = `${VARIABLES}
${CHART_COLOURS}
* { box-sizing: border-box; }
[hidden], .loading .sortable tbody { display: none !important; }
body { margin: 0; color: var(--ink); background: var(--paper); font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
header, main { padding-inline: max(0.75rem, 50% - 35rem); }
header { padding-block: 0.7rem; color: white; background: var(--felt-edge); }
main { padding-bottom: 3rem; }
h1, h2, .verdict strong { margin: 0; font-family: Georgia, "Times New Roman", serif; line-height: 1.25; }
h1 { font-size: 1.15rem; }
h2 { margin: 2rem 0 0.75rem; font-size: 1.3rem; }
figure h2, .leader h2 { margin: 0; font-size: 1.05rem; color: var(--accent); }
p { margin: 0.6rem 0; }
header p { margin: 0.2rem 0 0; font-size: 0.85rem; }
small, figcaption p, .shown { font-size: 0.85rem; color: var(--faint); }
.flag { white-space: nowrap; }
.fact { margin: 0.3rem 0; }
:focus-visible { outline: 3px solid var(--blue); outline-offset: 1px; }

.top { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem 2rem; align-items: start; margin-top: 0.9rem; }
.verdict { margin-top: 0; }
.verdict strong { display: block; margin-bottom: 0.4rem; font-size: 1.25rem; }
.verdict strong.wordy { font-size: 1.15rem; }
.caveat { padding: 0.5rem 0.75rem; border-left: 5px solid var(--alarm); background: var(--raised); }
.leader { margin-bottom: 0.6rem; padding: 0.6rem 0.75rem; border-left: 5px solid var(--accent); background: var(--raised); }
.leader p { margin: 0.15rem 0; font-size: 0.9rem; line-height: 1.35; }
.leader .name { font-size: 1rem; font-weight: 700; }
.caveat, .leader ~ p, .fact { font-size: 0.9rem; }

.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr)); gap: 0.75rem; align-items: start; margin-top: 1.5rem; }
figure { max-width: 35rem; margin: 0; padding: 0.75rem 0.25rem; border: 1px solid var(--line); border-radius: 0.6rem; background: var(--raised); }
figcaption { padding: 0 0.4rem; }
figcaption p { margin: 0.2rem 0 0.5rem; }
svg { display: block; width: 100%; max-width: 28rem; height: auto; margin: auto; }

/* A shadow stays at the edge, and a cover that moves with the table hides it once there is no more. */
.scroll { width: fit-content; max-width: 100%; max-height: 80vh; overflow: auto; border: 1px solid var(--line); border-radius: 0.6rem;
  background: linear-gradient(var(--raised) 0 0) right / 2rem no-repeat local, linear-gradient(to right, #7770, #777a) right / 1.6rem no-repeat, var(--raised); }
.scroll::-webkit-scrollbar { width: 0.6rem; height: 0.6rem; background: var(--grid); }
.scroll::-webkit-scrollbar-thumb { border-radius: 0.3rem; background: var(--faint); }
table { border-spacing: 0; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.55rem; border-bottom: 1px solid var(--grid); text-align: right; }
th { background: var(--raised); }
td { white-space: nowrap; }
td small { display: block; font-size: 0.75rem; font-weight: 400; }
thead th { position: sticky; top: 0; z-index: 1; min-width: 3.5rem; border-color: var(--line); vertical-align: bottom; overflow-wrap: break-word; }
thead th:not(:first-child) { max-width: 10rem; }
th:first-child { position: sticky; left: 0; min-width: min(var(--letters) * 0.62em + 1.2rem, 42vw, 26rem); max-width: min(28rem, 42vw); border-right: 1px solid var(--line); text-align: left; }
thead th:first-child { z-index: 2; }
tbody th { font-weight: 400; }
.text { text-align: left; }
.long { min-width: min(12rem, 44vw); white-space: normal; }
.sortable tbody th { font-size: 0.8rem; }
button, select { min-height: 2.25rem; max-width: 100%; padding: 0.2rem 0.6rem; border: 1px solid var(--line); border-radius: 0.6rem;
  font: inherit; color: var(--ink); background: var(--raised); cursor: pointer; }
th button { padding: 0; border: 0; text-align: right; }
th button::after { content: "\\a0↕"; }
[aria-sort=ascending] button::after { content: "\\a0↑" !important; }
[aria-sort=descending] button::after { content: "\\a0↓" !important; }
[aria-sort] { box-shadow: inset 0 -3px var(--accent); }
.filters { display: flex; flex-wrap: wrap; gap: 0.4rem 0.6rem; margin-bottom: 0.6rem; }
.filters label { display: flex; flex-direction: column; max-width: min(16rem, 100%); font-size: 0.85rem; }
pre { margin: 0.4rem 0; padding: 0.6rem; border-radius: 0.5rem; font-size: 0.8rem; white-space: pre-wrap; background: var(--raised); }

@media (min-width: 56rem) {
  h1 { font-size: 1.4rem; }
  .verdict strong { font-size: 1.6rem; }
}

@media print, (min-width: 56rem) {
  .top { grid-template-columns: minmax(0, 1fr) min(31rem, 50%); gap: 0 2rem; margin-top: 1.5rem; }
}

@page { margin: 1cm; }
@media print {
  :root { --paper: white; --raised: white; font-size: 10pt; }
  header { color: var(--ink); background: none; }
  .filters, .shown button, th button::after { display: none !important; }
  .charts { grid-template-columns: 1fr 1fr; }
  figure, tr, .leader, pre { break-inside: avoid; }
  h2 { break-after: avoid; }
  svg { max-height: 18cm; }
  th button { display: contents; }
  .sortable td { white-space: nowrap; }
  .scroll { max-height: none; overflow: visible; border: 0; background: none; }
  table, table *, .sortable tbody th { font-size: min(8.5pt, 115pt / var(--columns)); }
  th, td, thead th, th:first-child, .long { position: static; min-width: 0; padding: 0.2em 0.3em; white-space: normal; overflow-wrap: normal; }
  th:first-child { min-width: 8em; overflow-wrap: anywhere; }
}
`;
