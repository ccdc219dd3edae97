import { useEffect, useRef } from 'react';
import { type State, setState, useStore } from '../state/store.ts';

// Keeps the keyboard somewhere that can be seen. A browser drops it when the control that has it goes away.

/** No text field is among them, since the keys rest while one has the focus. */
const STOPS = 'button:enabled:not([tabindex="-1"]), summary, [tabindex="0"]';
const REMEMBERED = 12;

/** Where the keyboard has been, the latest first. */
let trail: WeakRef<HTMLElement>[] = [];

/** Watches the page only while the keyboard is in use. */
export function keepFocus() {
  let held: { control: HTMLElement; around: Element[] } | undefined;
  const release = () => {
    held = undefined;
    observer.disconnect();
  };
  const observer = new MutationObserver(() => {
    if (!held || (held.control.isConnected && !held.control.matches(':disabled'))) return;
    const { around } = held;
    release();
    if (document.hasFocus() && document.activeElement?.matches('body, :disabled')) focusWithin(around);
  });
  const hold = () => {
    const control = document.activeElement;
    if (control === held?.control) return;
    release();
    if (!(control instanceof HTMLElement) || !control.matches(':focus-visible')) return;
    held = { control, around: ancestorsOf(control) };
    trail = [new WeakRef(control), ...trail].slice(0, REMEMBERED);
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  };
  addEventListener('focusin', hold);
  addEventListener('pointerdown', release);
}

/** Hands the keys back to the deck, and the focus to a control nearby. */
export function leaveField(field: HTMLElement) {
  field.blur();
  focusWithin(ancestorsOf(field));
}

/** For the control that takes the keyboard when a key has opened its part of the page. */
export function useWantedFocus(part: State['focusWanted']) {
  const control = useRef<HTMLButtonElement>(null);
  const wanted = useStore((state) => state.focusWanted === part);
  useEffect(() => {
    if (!wanted || !control.current) return;
    control.current.focus();
    setState({ focusWanted: undefined });
  }, [wanted]);
  return control;
}

function ancestorsOf({ parentElement: parent }: Element): Element[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** In the innermost box that has a stop: the one that was used last, or else its first. */
function focusWithin(boxes: Element[]) {
  const used = trail.flatMap((stop) => stop.deref() ?? []);
  for (const box of boxes.filter(({ isConnected }) => isConnected)) {
    const stops = [...box.querySelectorAll<HTMLElement>(STOPS)];
    for (const stop of [...used.filter((own) => stops.includes(own)), ...stops]) {
      stop.focus();
      if (document.activeElement === stop) return;
    }
  }
}
