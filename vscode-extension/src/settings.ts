import * as v from 'valibot';
import * as vscode from 'vscode';

/** A setting that no workspace may decide. Throws a sentence when its value is wrong. */
export function userSetting<Schema extends v.GenericSchema>(id: string, schema: Schema): v.InferOutput<Schema> {
  // Only the user's own value: a workspace gets past `machine` scope by nesting, as in `"nightwalk": { "binary": … }`.
  const result = v.safeParse(schema, vscode.workspace.getConfiguration().inspect(id)?.globalValue);
  if (!result.success) throw new Error(vscode.l10n.t('The setting {0} is wrong: {1}.', id, result.issues[0].message));
  return result.output;
}

/** What Nightwalk draws in the editor. A workspace may turn each off. */
export type Switch = 'marks' | 'hover' | 'codeLens' | 'showRunning' | 'hideEmptySessions';

export function isOn(name: Switch): boolean {
  return vscode.workspace.getConfiguration('nightwalk').get(name) !== false;
}

export function onDidSwitch(names: Switch[], listener: () => unknown): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(
    (change) => names.some((name) => change.affectsConfiguration(`nightwalk.${name}`)) && listener(),
  );
}

/** Changes the value that counts, which is the workspace's if it has one. */
export async function flip(name: Switch): Promise<void> {
  const settings = vscode.workspace.getConfiguration('nightwalk');
  const { Global, Workspace } = vscode.ConfigurationTarget;
  await settings.update(name, !isOn(name), settings.inspect(name)?.workspaceValue === undefined ? Global : Workspace);
}
