import { isNarrowed, PERIODS } from '@nightwalk/web/library/filter';
import type { Library } from '@nightwalk/web/library/library';
import { projectChoices, projectName } from '@nightwalk/web/library/words';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { commandFile } from '../command-file.ts';
import { command, type Feature } from '../feature.ts';
import { flip } from '../settings.ts';
import { plain } from '../text.ts';

/** Searches and filters. Their results stand in the Sessions view, so that one can be opened after another. */
export const sessionSearch: Feature = (services) => {
  const { sidecar } = services;
  const { library } = services.sessions;
  const filter = async () => {
    await showView();
    await chooseFilter(library);
  };
  return [
    command(sidecar, 'nightwalk.searchSessions', async (text: unknown) => {
      await showView();
      if (typeof text === 'string') library.search({ kind: 'text', text });
      else askForText(library);
    }),
    command(sidecar, 'nightwalk.sessionsOfFile', async (target: unknown) => {
      library.search({ kind: 'file', file: commandFile(services, target).fsPath });
      await showView();
    }),
    command(sidecar, 'nightwalk.clearSearch', () => library.search(undefined)),
    command(sidecar, 'nightwalk.filterSessions', filter),
    // The same, under the icon that says that a filter is set.
    command(sidecar, '_nightwalk.changeFilter', filter),
  ];
};

const showView = () => vscode.commands.executeCommand('nightwalk.sessions.focus');

/** Searches as the user types. The results stay when the box goes, as it does at a click on one of them. */
function askForText(library: Library): void {
  const { query } = library.state;
  const box = vscode.window.createInputBox();
  box.value = query?.kind === 'text' ? query.text : '';
  box.prompt = vscode.l10n.t(
    "Search prompts, the agent's words, commands and paths. The results are in the Sessions view.",
  );
  box.onDidChangeValue((text) => library.search({ kind: 'text', text }));
  box.onDidAccept(() => box.hide());
  box.onDidHide(() => box.dispose());
  box.show();
}

async function chooseFilter(library: Library): Promise<void> {
  const { filter } = library.state;
  const sessions = () => library.state.sessions ?? [];
  async function choose<Value>(
    placeHolder: string,
    all: string,
    choices: [Value, string][],
    set: (value?: Value) => void,
  ) {
    const items = [[undefined, all] as const, ...choices].map(([value, label]) => ({ value, label: plain(label) }));
    const chosen = await vscode.window.showQuickPick(items, { placeHolder });
    if (chosen) set(chosen.value);
  }
  const items: (vscode.QuickPickItem & { run(): unknown })[] = [
    {
      label: t.rail.agent,
      description: filter.harness ? t.harness[filter.harness] : t.rail.allAgents,
      run: () => {
        const agents = [...new Set(sessions().map(({ harness }) => harness))];
        return choose(
          vscode.l10n.t('Choose an agent'),
          t.rail.allAgents,
          agents.map((harness) => [harness, t.harness[harness]]),
          (harness) => library.setFilter({ harness }),
        );
      },
    },
    {
      label: t.rail.project,
      description: filter.repository ? plain(projectName(filter.repository)) : t.rail.allProjects,
      run: () =>
        choose(vscode.l10n.t('Choose a project'), t.rail.allProjects, [...projectChoices(sessions())], (repository) =>
          library.setFilter({ repository }),
        ),
    },
    {
      label: t.rail.date,
      description: t.rail.periods[filter.period ?? 'any'],
      run: () =>
        choose(
          vscode.l10n.t('Choose the days'),
          t.rail.periods.any,
          PERIODS.map((period) => [period, t.rail.periods[period]]),
          (period) => library.setFilter({ period }),
        ),
    },
    {
      label: filter.hideEmpty ? t.rail.showEmpty : vscode.l10n.t('Hide empty sessions'),
      run: () => flip('hideEmptySessions'),
    },
  ];
  const clear = () => library.setFilter({ harness: undefined, repository: undefined, period: undefined });
  if (isNarrowed(filter)) items.push({ label: vscode.l10n.t('Clear the filters'), run: clear });
  await (await vscode.window.showQuickPick(items, { placeHolder: vscode.l10n.t('Filter the sessions') }))?.run();
}
