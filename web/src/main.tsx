import './choose-language.ts';
import '@vscode/codicons/dist/codicon.css';
import './ui/base.css';
import './ui/parts/controls.css';
import './ui/parts/rows.css';
import './ui/theme.css';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './state/keys.ts';
import { start } from './state/start.ts';
import { App } from './ui/App.tsx';
import { keepFocus } from './ui/focus.ts';

start();
listenToKeys();
keepFocus();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
