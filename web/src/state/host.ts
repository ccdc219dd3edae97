import { createBrowserHost } from '../host/browser.ts';
import { createEditorHost } from '../host/editor.ts';
import type { Host } from '../host/host.ts';
import { getState, setState } from './store.ts';

export const host: Host =
  typeof acquireVsCodeApi === 'function'
    ? createEditorHost()
    : createBrowserHost({
        openFile: (viewed) => setState({ viewed }),
        atHand: async () => getState().inViewer,
        chooseFolder: (suggestion) =>
          new Promise<string | undefined>((answer) => setState({ folderQuestion: { suggestion, answer } })).finally(
            () => setState({ folderQuestion: undefined }),
          ),
      });
