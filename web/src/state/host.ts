import { createBrowserHost } from '../host/browser.ts';
import { createEditorHost } from '../host/editor.ts';
import { createExportHost, exportedReplay } from '../host/exported.ts';
import type { Host } from '../host/host.ts';
import type { PageServices } from '../host/window.ts';
import { followColourScheme } from '../host/window.ts';
import { getState, setState, view, WIDE } from './store.ts';

const page: PageServices = {
  openFile: ({ path, lines, played }) => view({ kind: 'file', path, lines, played, playhead: getState().playhead }),
  showChanges: ({ of, path }) => view({ kind: 'changes', of, path }),
  followFiles: (on) => view(on ? { kind: 'follow' } : undefined),
  walk(_, path) {
    // Below the map there is room for a diff or a list, and not for both.
    if (!WIDE.matches) setState({ drawerOpen: false });
    view({ kind: 'walk', path });
  },
  atHand: async () => getState().inViewer,
  chooseFolder: (suggestion) =>
    new Promise<string | undefined>((answer) => setState({ folderQuestion: { suggestion, answer } })).finally(() =>
      setState({ folderQuestion: undefined }),
    ),
};

export const host = chooseHost();

function chooseHost(): Host {
  if (typeof acquireVsCodeApi === 'function') return createEditorHost();
  followColourScheme();
  const exported = exportedReplay();
  return exported ? createExportHost(exported, page) : createBrowserHost(page);
}

/** An export has no assistant and no files. Of the diffs over a stretch, it may have the whole session's. */
export const isExport = host.kind === 'export';
export const hasDiffs = host.extras?.diffs ?? true;
