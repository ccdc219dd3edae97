import { createBrowserHost } from '../host/browser.ts';
import { createEditorHost } from '../host/editor.ts';
import type { Host } from '../host/host.ts';
import { getState, setState, view, WIDE } from './store.ts';

export const host: Host =
  typeof acquireVsCodeApi === 'function'
    ? createEditorHost()
    : createBrowserHost({
        openFile: ({ path, lines, played }) =>
          view({ kind: 'file', path, lines, played, playhead: getState().playhead }),
        showChanges: ({ of, path }) => view({ kind: 'changes', of, path }),
        followFiles: (on) => view(on ? { kind: 'follow' } : undefined),
        walk(_, path) {
          // Below the map there is room for a diff or a list, and not for both.
          if (!WIDE.matches) setState({ drawerOpen: false });
          view({ kind: 'walk', path });
        },
        atHand: async () => getState().inViewer,
        chooseFolder: (suggestion) =>
          new Promise<string | undefined>((answer) => setState({ folderQuestion: { suggestion, answer } })).finally(
            () => setState({ folderQuestion: undefined }),
          ),
      });
