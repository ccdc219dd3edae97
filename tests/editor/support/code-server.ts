import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { BINARY } from '../../support/binary.ts';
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

/** Packs the extension, installs it in a real VS Code that lives in `scratch`, and serves that on loopback. */
export async function startCodeServer(scratch: Scratch, ...options: string[]): Promise<Server> {
  const vsix = join(scratch.root, 'nightwalk.vsix');
  await run('npx', ['tsx', 'packaging/vsix.ts', BINARY, vsix], { cwd: PROJECT });
  writeUserSettings(scratch, {});
  cpSync(join(import.meta.dirname, 'parrot'), join(scratch.root, 'extensions/parrot'), { recursive: true });

  const codeServer = [
    join(PREFIX, 'share/code-server/out/node/entry.js'),
    `--user-data-dir=${join(scratch.root, 'editor')}`,
    `--extensions-dir=${join(scratch.root, 'extensions')}`,
  ];
  const env = { ...scratch.env, PATH: join(PREFIX, 'bin') + delimiter + scratch.env.PATH, EXTENSIONS_GALLERY: '{}' };
  await run(EDITOR_NODE, [...codeServer, '--install-extension', vsix], { env });

  const disabled = ['telemetry', 'update-check', 'proxy', 'workspace-trust', 'getting-started-override'];
  const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', ...disabled.map((name) => `--disable-${name}`)];
  return startServer(EDITOR_NODE, [...codeServer, ...flags, ...options], env);
}

/** For the settings that belong to the window's side, such as the proxy. */
export function writeUserSettings(scratch: Scratch, settings: Record<string, unknown>): void {
  scratch.write('editor/User/settings.json', JSON.stringify({ ...SETTINGS, ...settings }));
}

/** Writes the settings of the machine that the extension runs on. */
export function writeMachineSettings(scratch: Scratch, settings: Record<string, unknown>): void {
  scratch.write('editor/Machine/settings.json', JSON.stringify(settings));
}
