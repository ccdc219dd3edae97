import * as vscode from 'vscode';
import { diskPath, isSamePath, localFolders } from '../paths.ts';
import { plain } from '../text.ts';

const STORAGE_KEY = 'chosenRoots.v1';
const MOST_KEPT = 100;

/** The folders that the user named as a repository. The sidecar trusts any `repo`, so only these may reach it. */
export class ChosenRoots {
  constructor(private readonly storage: vscode.Memento) {}

  async add(folder: string): Promise<void> {
    const others = this.stored().filter((root) => root !== folder);
    await this.storage.update(STORAGE_KEY, [folder, ...others].slice(0, MOST_KEPT));
  }

  async choose(title: string): Promise<string | undefined> {
    const [folder] =
      (await vscode.window.showOpenDialog({
        title,
        canSelectFiles: false,
        canSelectFolders: true,
        defaultUri: localFolders()[0],
      })) ?? [];
    if (folder) await this.add(diskPath(folder));
    return folder?.fsPath;
  }

  /** Asks about a folder that the user has not chosen before, and throws if they decline. */
  async confirm(folder: string): Promise<void> {
    const known = [...localFolders().map(({ fsPath }) => fsPath), ...this.stored()];
    if (known.some((root) => isSamePath(root, folder))) return;
    const effect = vscode.l10n.t('Nightwalk will map this folder, and open its files when you click them.');
    const detail = `${plain(folder)}\n\n${effect}`;
    const question = vscode.l10n.t("Use this folder as the session's repository?");
    const accepted = await vscode.window.showWarningMessage(
      question,
      { modal: true, detail },
      vscode.l10n.t('Use Folder'),
    );
    if (!accepted) throw new Error(vscode.l10n.t('You chose not to use {0} as the repository.', folder));
    await this.add(folder);
  }

  private stored(): string[] {
    return this.storage.get<string[]>(STORAGE_KEY, []);
  }
}
