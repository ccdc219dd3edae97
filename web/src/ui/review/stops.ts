import type { KeyboardEvent } from 'react';

/** ↑ and ↓ move the keyboard among the elements within that have `data-stop`. */
export function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  const side = move > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-stop]')];
  const beyond = stops.filter((stop) => (event.target as Node).compareDocumentPosition(stop) & side);
  if (stops.length === 0) return;
  beyond.at(Math.min(0, move))?.focus();
  event.preventDefault();
}
