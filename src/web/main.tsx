import { render } from 'preact';
import { App } from './app.js';
import './styles/base.css';
import './styles/board.css';
import './styles/screens.css';

const root = document.getElementById('app') as HTMLElement;
root.replaceChildren();
render(<App />, root);
