import type { Harness } from '@nightwalk/schema';

interface Agent {
  /** As in the setting `nightwalk.logFolders.KEY` and the flag `--KEY-dir`. */
  key: string;
  monogram: string;
  colour: string;
}

export const AGENTS: Record<Harness, Agent> = {
  'claude-code': { key: 'claude', monogram: 'CC', colour: '#a8553a' },
  codex: { key: 'codex', monogram: 'Cx', colour: '#27786a' },
  gemini: { key: 'gemini', monogram: 'G', colour: '#3d69bd' },
  pi: { key: 'pi', monogram: 'π', colour: '#85702a' },
  opencode: { key: 'opencode', monogram: 'oc', colour: '#636b78' },
  'copilot-cli': { key: 'copilot-cli', monogram: 'C›', colour: '#7a57b8' },
  'copilot-chat': { key: 'copilot-chat', monogram: 'Co', colour: '#7a57b8' },
  cursor: { key: 'cursor', monogram: 'Cu', colour: '#a04a78' },
};
