import type { Harness } from '@nightwalk/schema';

export interface Agent {
  name: string;
  /** As in the setting `nightwalk.logFolders.KEY` and the flag `--KEY-dir`. */
  key: string;
  monogram: string;
  colour: string;
}

export const AGENTS: Record<Harness, Agent> = {
  'claude-code': { name: 'Claude Code', key: 'claude', monogram: 'CC', colour: '#a8553a' },
  codex: { name: 'Codex', key: 'codex', monogram: 'Cx', colour: '#27786a' },
  gemini: { name: 'Gemini CLI', key: 'gemini', monogram: 'G', colour: '#3d69bd' },
  pi: { name: 'pi', key: 'pi', monogram: 'π', colour: '#85702a' },
  opencode: { name: 'opencode', key: 'opencode', monogram: 'oc', colour: '#636b78' },
  'copilot-cli': { name: 'Copilot CLI', key: 'copilot-cli', monogram: 'C›', colour: '#7a57b8' },
  'copilot-chat': { name: 'Copilot Chat', key: 'copilot-chat', monogram: 'Co', colour: '#7a57b8' },
  cursor: { name: 'Cursor', key: 'cursor', monogram: 'Cu', colour: '#a04a78' },
};
