import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { BINARY } from '../../support/binary.ts';
import { MODEL, type ModelServer } from '../../support/model-server.ts';
import { type Server, startServer } from '../../support/process.ts';
import { PROJECT, type Scratch } from '../../support/scratch.ts';

const run = promisify(execFile);
const PREFIX = resolve(PROJECT, process.env.NIGHTWALK_CODE_SERVER || '.tools/code-server');
/** The `code-server` wrapper would run whichever Node is on PATH. */
export const EDITOR_NODE = join(PREFIX, 'bin/node');

/** A quiet editor that asks the network for nothing. */
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'remote.autoForwardPorts': false,
  'json.schemaDownload.enable': false,
  'git.enabled': false,
  // As on the desktop. In a browser it is on, and would do the saving that the tests look for.
  'files.autoSave': 'off',
  'explorer.autoReveal': false,
  'workbench.hover.delay': 600_000,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
};

export interface Launch {
  locale?: string;
  /** Opens every workspace in Restricted Mode. */
  untrusted?: boolean;
  /** In place of the one that the tests share. */
  vsix?: string;
}

/** Installs the extension in a real VS Code that lives in `scratch`, and serves that on loopback. */
export async function startCodeServer(scratch: Scratch, { locale, untrusted, vsix }: Launch = {}): Promise<Server> {
  vsix ??= await packedExtension();
  writeUserSettings(scratch, {});
  cpSync(join(import.meta.dirname, 'parrot'), join(scratch.root, 'extensions/parrot'), { recursive: true });

  const codeServer = [
    join(PREFIX, 'share/code-server/out/node/entry.js'),
    `--user-data-dir=${join(scratch.root, 'editor')}`,
    `--extensions-dir=${join(scratch.root, 'extensions')}`,
  ];
  const env = { ...scratch.env, PATH: join(PREFIX, 'bin') + delimiter + scratch.env.PATH, EXTENSIONS_GALLERY: '{}' };
  await run(EDITOR_NODE, [...codeServer, '--install-extension', vsix], { env });

  const disabled = ['telemetry', 'update-check', 'proxy', 'getting-started-override'];
  if (!untrusted) disabled.push('workspace-trust');
  const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', ...disabled.map((name) => `--disable-${name}`)];
  if (locale) flags.push(`--locale=${locale}`);
  return startServer(EDITOR_NODE, [...codeServer, ...flags], env);
}

/** Once for each run, since Playwright empties its output folder first. */
async function packedExtension(): Promise<string> {
  const folder = join(PROJECT, 'test-results');
  const [vsix, draft] = [join(folder, 'nightwalk.vsix'), join(folder, `${process.pid}.vsix`)];
  if (existsSync(vsix)) return vsix;
  mkdirSync(folder, { recursive: true });
  renameSync(await pack(draft), vsix);
  return vsix;
}

export async function pack(vsix: string): Promise<string> {
  await run('npx', ['tsx', 'packaging/vsix.ts', BINARY, vsix], { cwd: PROJECT });
  return vsix;
}

/** For the settings that belong to the window's side, such as the proxy. */
export function writeUserSettings(scratch: Scratch, settings: Record<string, unknown>): void {
  scratch.write('editor/User/settings.json', JSON.stringify({ ...SETTINGS, ...settings }));
}

/** Writes the settings of the machine that the extension runs on. */
export function writeMachineSettings(scratch: Scratch, settings: Record<string, unknown>): void {
  scratch.write('editor/Machine/settings.json', JSON.stringify(settings));
}

export function modelSettings({ baseUrl }: ModelServer) {
  return { 'nightwalk.assistant.baseUrl': baseUrl, 'nightwalk.assistant.model': MODEL };
}
