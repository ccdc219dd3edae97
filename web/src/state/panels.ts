import type { Step } from '@nightwalk/schema';
import type { Lens } from '../playback/timeline.ts';
import type { FileKind } from '../run/file-list.ts';
import type { StepKind } from '../run/outline.ts';
import { seekStep, setLens } from './player.ts';
import { setState, type Tab } from './store.ts';

export function showTab(tab: Tab) {
  setState({ tab, drawerOpen: true });
}

export function showSteps(kind: StepKind) {
  setState({ tab: 'steps', drawerOpen: true, stepFilter: { kind, query: '' } });
}

/** Shows a step's detail, with the file that led to it pinned. */
export function goToStep(step: Pick<Step, 'agent' | 'seq'>, pinned: string | undefined) {
  seekStep(step);
  showSteps('all');
  setState({ pinned });
}

export function showAgent(lens: Lens) {
  setLens(lens);
  showSteps('all');
}

export function showFiles(kind: FileKind) {
  setState({ tab: 'files', drawerOpen: true, fileFilter: { kind, query: '' } });
}

export function toggle(flag: 'drawerOpen' | 'helpOpen' | 'follow') {
  setState((state) => ({ [flag]: !state[flag] }));
}

export function toggleRail() {
  setState(({ railOpen }) => ({ railOpen: !railOpen, focusWanted: railOpen ? undefined : 'rail' }));
}

export function toggleView() {
  setState(({ view }) => ({ view: view === 'terrain' ? 'tree' : 'terrain' }));
}
