import { access, chmod, constants, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Executable } from 'vscode-languageclient/node';
import { AGENTS } from '../agents.ts';
import { userSetting } from '../settings.ts';

const FullPath = v.pipe(
  v.string(),
  v.transform((path) => path.replace(/^~(?=$|[/\\])/, () => homedir())),
  v.check(isAbsolute, ({ input }) => vscode.l10n.t('{0} is not a full path', input)),
);
const Binary = v.optional(v.union([v.literal(''), FullPath]));
/** One folder needs no list around it. */
const LogFolders = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' ? [value].filter(Boolean) : (value ?? []))),
  v.array(FullPath),
);

/** The sidecar's command line, from the settings. Throws a sentence when it could not run. */
export async function launchCommand(extensionPath: string): Promise<Executable> {
  const command = userSetting('nightwalk.binary', Binary) || (await bundledBinary(extensionPath));
  const file = await stat(command).catch(() => undefined);
  if (!file?.isFile()) throw new Error(vscode.l10n.t('There is no program at {0}.', command));
  if (!(await isExecutable(command))) throw new Error(vscode.l10n.t('{0} is not marked as executable.', command));

  const flags = Object.values(AGENTS).flatMap(({ key }) =>
    userSetting(`nightwalk.logFolders.${key}`, LogFolders).flatMap((folder) => [`--${key}-dir`, folder]),
  );
  // Not in the workspace, which Windows would then keep from being deleted, and search for libraries.
  return { command, args: ['lsp', '--stdio', ...flags], options: { cwd: dirname(command) } };
}

export function affectsLaunch(change: vscode.ConfigurationChangeEvent): boolean {
  return change.affectsConfiguration('nightwalk.binary') || change.affectsConfiguration('nightwalk.logFolders');
}

async function bundledBinary(extensionPath: string): Promise<string> {
  const path = join(extensionPath, 'bin', process.platform === 'win32' ? 'nightwalk.exe' : 'nightwalk');
  // Some ways of copying an extension lose the mode. If it cannot be mended, the caller's checks say so.
  if (!(await isExecutable(path))) await chmod(path, 0o755).catch(() => {});
  return path;
}

function isExecutable(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}
