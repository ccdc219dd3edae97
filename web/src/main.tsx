import '@vscode/codicons/dist/codicon.css';
import { createRoot } from 'react-dom/client';

const root = document.getElementById('root');
if (root) createRoot(root).render(<h1>Nightwalk</h1>);
