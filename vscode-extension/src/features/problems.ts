import type { PlacedFinding, ReplayId, Severity } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { workspaceSpelling } from '../paths.ts';
import { coalesced } from '../queue.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { onReviewNews } from '../review/news.ts';
import { plain } from '../text.ts';
import { onTypingPause } from '../typing.ts';

/** Never an error, which is for code that does not build, and never a hint, which the panel leaves out. */
const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  high: vscode.DiagnosticSeverity.Warning,
  medium: vscode.DiagnosticSeverity.Warning,
  low: vscode.DiagnosticSeverity.Information,
};

const QUICK_FIXES = [
  { title: vscode.l10n.t('Show the evidence'), command: '_nightwalk.showFinding' },
  { title: vscode.l10n.t('Dismiss this finding'), command: '_nightwalk.dismissFinding' },
];

class Problem extends vscode.Diagnostic {
  constructor(
    readonly panel: ReplayPanel,
    readonly replay: ReplayId,
    readonly finding: PlacedFinding,
  ) {
    // One line: a squiggle under all that an agent wrote would bury the file's real faults.
    const line = finding.lines[0] - 1;
    super(
      new vscode.Range(line, 0, line, Number.MAX_SAFE_INTEGER),
      plain(finding.message),
      SEVERITIES[finding.severity],
    );
    this.source = 'Nightwalk';
    this.code = finding.kind;
  }
}

/** The findings that have a line, in the Problems panel, for as long as their replay is open. */
export const problems: Feature = (services) => {
  const { sidecar, panels, output } = services;
  const collection = vscode.languages.createDiagnosticCollection('nightwalk');

  async function problemsOf(panel: ReplayPanel): Promise<Problem[]> {
    const replay = panel.playhead?.replay;
    if (replay === undefined) return [];
    try {
      const { findings } = await panel.relay.request('nightwalk/ui/problems', { replay });
      // That a file was edited often is no fault of any line.
      return findings.filter(({ kind }) => kind !== 'churn').map((finding) => new Problem(panel, replay, finding));
    } catch (error) {
      output.warn('The findings could not be placed.', error);
      return [];
    }
  }

  const refresh = coalesced(
    async () => {
      const [uriOf, ...found] = await Promise.all([workspaceSpelling(), ...panels.all.map(problemsOf)]);
      collection.clear();
      // Entries for one file are merged.
      collection.set(found.flat().map((problem) => [uriOf(problem.finding.file), [problem]]));
    },
    (error) => output.warn('The findings could not be listed.', error),
  );
  const refreshFor = ({ uri }: vscode.TextDocument) => collection.has(uri) && refresh();

  return [
    collection,
    onReviewNews(services, refresh),
    onTypingPause(({ uri }) => collection.has(uri), refresh),
    // It may have changed on disk while it was closed, or have lost unsaved lines in closing.
    vscode.workspace.onDidOpenTextDocument(refreshFor),
    vscode.workspace.onDidCloseTextDocument(refreshFor),
    vscode.languages.registerCodeActionsProvider(
      { scheme: 'file' },
      { provideCodeActions: (_document, _range, { diagnostics }) => diagnostics.flatMap(quickFixes) },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    command(sidecar, '_nightwalk.showFinding', async ({ panel, finding }: Problem) => {
      (await panel.bringForward()).post({ type: 'showReview', finding: finding.id });
    }),
    command(sidecar, '_nightwalk.dismissFinding', ({ panel, replay, finding }: Problem) =>
      panel.relay.request('nightwalk/ui/dismiss', { replay, id: finding.id, dismissed: true }),
    ),
  ];
};

function quickFixes(problem: vscode.Diagnostic): vscode.CodeAction[] {
  if (!(problem instanceof Problem)) return [];
  return QUICK_FIXES.map((fix) => ({
    title: `${fix.title} (${problem.finding.kind})`,
    kind: vscode.CodeActionKind.QuickFix,
    diagnostics: [problem],
    command: { ...fix, arguments: [problem] },
  }));
}
