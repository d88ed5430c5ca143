import { render } from 'preact';
import { App } from './app.js';
import { keepFocusIn } from './parts/focus.js';
import './styles/base.css';
import './styles/board.css';
import './styles/hand.css';
import './styles/panels.css';
import './styles/screens.css';
import './styles/layouts.css';

const root = document.getElementById('app') as HTMLElement;
root.replaceChildren();
render(<App />, root);
keepFocusIn(root);

// Without HTTPS there is no service worker, and a browser may refuse one. The page then only needs its host.
addEventListener('load', () => navigator.serviceWorker?.register('./sw.js').catch(console.warn));
