import type { LineMarks } from '@nightwalk/schema';
import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { pathOnMap } from '../paths.ts';
import { coalesced } from '../queue.ts';
import { rangeOf } from '../replay/show-text.ts';
import { flip, isOn, onDidSwitch } from '../settings.ts';
import { svgUri } from '../svg.ts';
import { onTypingPause } from '../typing.ts';

/** Marks the lines of today's files that the agent has read and written up to the playhead. */
export const lineMarks: Feature = ({ panels, output }) => {
  // They differ in shape too: dots for a read, a solid bar for a write.
  const read = decoration('nightwalk.read', ['#aed0ff', '#2468c9'], 'stroke-width="2" stroke-dasharray="2 2"');
  const written = decoration('nightwalk.edited', ['#ffab40', '#b85c00'], 'stroke-width="4"');

  async function marksOf({ uri }: vscode.TextDocument): Promise<LineMarks | undefined> {
    const panel = isOn('marks') ? panels.leading : undefined;
    const path = await pathOnMap(panel?.root, uri);
    if (!panel?.playhead || path === undefined) return undefined;
    return panel.relay.request('nightwalk/ui/marks', { ...panel.playhead, path, on: 'today' }).catch((error) => {
      output.warn(`The lines of ${path} could not be marked.`, error);
      return undefined;
    });
  }

  async function mark(editor: vscode.TextEditor): Promise<void> {
    const { version } = editor.document;
    const marks = await marksOf(editor.document);
    // Otherwise they are for a text that has gone, and its change has asked for new ones.
    if (editor.document.version !== version) return;
    editor.setDecorations(read, marks?.read.map(rangeOf) ?? []);
    editor.setDecorations(written, marks?.written.map(rangeOf) ?? []);
  }

  const refresh = coalesced(
    async () => void (await Promise.all(vscode.window.visibleTextEditors.map(mark))),
    (error) => output.warn('The lines could not be marked.', error),
  );

  return [
    read,
    written,
    panels.onDidMove(refresh),
    onDidSwitch(['marks'], refresh),
    vscode.window.onDidChangeVisibleTextEditors(() => panels.leading && refresh()),
    onTypingPause(({ uri }) => !!panels.leading && uri.scheme === 'file', refresh),
    vscode.commands.registerCommand('nightwalk.toggleMarks', () => flip('marks')),
  ];
};

/** A gutter icon cannot take a theme's colour, so it comes in one for dark themes and one for light. */
function decoration(colour: string, [dark, light]: [string, string], stroke: string): vscode.TextEditorDecorationType {
  const icon = (paint: string) =>
    svgUri(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" preserveAspectRatio="none">
      <path d="M10 0v16" stroke="${paint}" ${stroke}/>
    </svg>`);
  return vscode.window.createTextEditorDecorationType({
    dark: { gutterIconPath: icon(dark), gutterIconSize: '100% 100%' },
    light: { gutterIconPath: icon(light), gutterIconSize: '100% 100%' },
    overviewRulerColor: new vscode.ThemeColor(colour),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}
