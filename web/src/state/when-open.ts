import { getState, useStore } from './store.ts';

let errands: (() => void)[] = [];

/** For what is asked at once after an opening, while the pages are still coming. */
export function whenOpen(errand: () => void) {
  errands.push(errand);
  runErrands();
}

/** They were meant for a source that the page has left. */
export function dropErrands() {
  errands = [];
}

function runErrands() {
  if (!getState().replay) return;
  // By the next frame, the map of a replay that has just arrived exists.
  for (const errand of errands.splice(0)) requestAnimationFrame(errand);
}

useStore.subscribe(runErrands);
