import * as vscode from 'vscode';
import type { Services } from '../feature.ts';

/** A live log grows many times a second, and each review reads all of it. */
const GROWTH_REST_MS = 1000;

/** A session has opened, grown or closed, or a tick, a dismissal or a scope may have changed. Not for the playhead. */
export function onReviewNews({ sidecar, panels }: Services, listener: () => unknown): vscode.Disposable {
  let open = '';
  let resting: NodeJS.Timeout | undefined;
  return vscode.Disposable.from(
    sidecar.on('nightwalk/ui/reviewChanged', listener),
    onReturnToWindow(listener),
    new vscode.Disposable(() => clearTimeout(resting)),
    sidecar.on('nightwalk/ui/grown', () => {
      resting ??= setTimeout(() => {
        resting = undefined;
        listener();
      }, GROWTH_REST_MS);
    }),
    panels.onDidMove(() => {
      const before = open;
      open = panels.all
        .flatMap(({ playhead }) => playhead?.replay ?? [])
        .sort()
        .join();
      if (open !== before) listener();
    }),
  );
}

/** Each window has a sidecar of its own, which does not hear what another has stored. */
export function onReturnToWindow(listener: () => unknown): vscode.Disposable {
  let wasFocused = vscode.window.state.focused;
  // The event also comes when the user merely pauses or goes on.
  return vscode.window.onDidChangeWindowState(({ focused }) => {
    if (focused && !wasFocused) listener();
    wasFocused = focused;
  });
}
