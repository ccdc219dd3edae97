import type { Direction } from '../run/transport.ts';
import { t } from '../text/strings.ts';
import { openAssistant } from './assistant/draft.ts';
import { host, isExport } from './host.ts';
import { goLive } from './live.ts';
import { toggle, toggleRail, toggleView } from './panels.ts';
import { changeSpeed, jumpTo, jumpToMark, seek, stepBy, togglePlay } from './player.ts';
import { closeFinding, enterReview, jumpToFinding, withReport } from './review/findings.ts';
import { getReview, setReview, showsReview } from './review/store.ts';
import { walkTo } from './review/walking.ts';
import { getState, setState, view, WIDE } from './store.ts';

const LONG_STRIDE = 10;

export const direction = (event: KeyboardEvent): Direction => (event.shiftKey ? -1 : 1);
export const stride = (event: KeyboardEvent) => (event.shiftKey ? LONG_STRIDE : 1);

/** By `KeyboardEvent.key`, in lower case. */
export type KeyActions = Record<string, (event: KeyboardEvent) => void>;

const ACTIONS: KeyActions = {
  ' ': (event) => event.repeat || togglePlay(),
  arrowleft: (event) => stepBy(-stride(event)),
  arrowright: (event) => stepBy(stride(event)),
  home: () => seek(0),
  end: () => seek(Number.POSITIVE_INFINITY),
  l: goLive,
  s: (event) => changeSpeed(direction(event)),
  e: (event) => jumpTo('edits', direction(event)),
  x: (event) => jumpTo('failures', direction(event)),
  m: (event) => jumpToMark(direction(event)),
  n: (event) => withReport(() => jumpToFinding(direction(event))),
  r: enterReview,
  w: () => withReport(walkTo),
  v: toggleView,
  f: () => toggle('follow'),
  a: () => isExport || openAssistant(),
  '/': () => setState({ finding: true }),
  '?': () => toggle('helpOpen'),
};

export type KeyHelp = [keys: string[], meaning: string][];

const ALL_KEYS: KeyHelp = [
  [[t.help.space], t.help.keys.play],
  [['←', '→'], t.help.keys.step],
  [['Home', 'End'], t.help.keys.ends],
  [['L'], t.help.keys.live],
  [['S'], t.help.keys.speed],
  [['E'], t.help.keys.edit],
  [['X'], t.help.keys.failure],
  [['M'], t.help.keys.mark],
  [['N'], t.help.keys.finding],
  [['R'], t.help.keys.review],
  [['W'], t.help.keys.walk],
  [['V'], t.help.keys.view],
  [['F'], t.help.keys.follow],
  [['A'], t.help.keys.assistant],
  [['/'], t.help.keys.find],
  [['Esc'], t.help.keys.escape],
  [['?'], t.help.keys.help],
];
const NOT_IN_EXPORTS = ['L', 'A'];
export const KEY_HELP = ALL_KEYS.filter(([[key = '']]) => !isExport || !NOT_IN_EXPORTS.includes(key));
if (host.kind === 'browser') KEY_HELP.push([['Ctrl/⌘', 'B'], t.help.keys.rail]);

let lent: (() => KeyActions) | undefined;

/** Gives the keys to a page that shows no replay, until it calls the result. */
export function lendKeys(actions: () => KeyActions): () => void {
  lent = actions;
  return () => {
    lent = undefined;
  };
}

/** The keys work whichever button has the focus. Those with a modifier are left to the editor. */
export function listenToKeys() {
  let inChord = false;
  addEventListener('keydown', (event) => {
    // In VS Code, the key after Ctrl/Cmd+K completes a chord.
    const endsChord = inChord;
    if (event.key !== 'Shift')
      inChord = host.kind === 'editor' && (event.ctrlKey || event.metaKey) && event.key === 'k';
    if (endsChord || event.defaultPrevented || isTyping(event) || isForDialog(event)) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  // Firefox presses a focused button when Space comes up, whatever became of its going down.
  addEventListener('keyup', (event) => {
    if (event.key === ' ' && !isTyping(event) && !isForDialog(event)) event.preventDefault();
  });
}

/** A dialog keeps the keys, but for the one that closes the help as it opened it. */
const isForDialog = ({ key }: KeyboardEvent) =>
  document.querySelector('dialog[open]') !== null && !(key === '?' && getState().helpOpen);

function actionFor(event: KeyboardEvent) {
  const key = keyOf(event);
  const { recording, replay } = getState();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    return host.kind === 'browser' && key === 'b' && !event.shiftKey ? toggleRail : undefined;
  }
  if (recording) return key === 'escape' ? () => recording.abort() : undefined;
  if (key === 'escape') return closeTopmost;
  return replay || key === '?' ? ACTIONS[key] : lent?.()[key];
}

/** A letter of another script stands for the Latin one on the same key. */
function keyOf({ key, code }: KeyboardEvent): string {
  return (/^[^\p{sc=Latin}\P{L}]$/u.test(key) ? code.replace('Key', '') : key).toLowerCase();
}

function closeTopmost() {
  const { railOpen, viewed } = getState();
  const { marking, detailed } = getReview();
  // In a narrow window the rail covers the map.
  if (railOpen && !WIDE.matches) setState({ railOpen: false });
  else if (marking) setReview({ marking: false });
  else if (viewed) view(undefined);
  else if (detailed && showsReview(getState())) closeFinding();
  else setState({ pinned: undefined, pinnedFolder: undefined });
}

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('input:not([type=radio]), textarea');
}
