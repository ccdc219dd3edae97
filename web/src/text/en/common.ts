import type { Harness, LineRange } from '@nightwalk/schema';
import { formatRange } from '../format.ts';
import { counted } from './counted.ts';

export const common = {
  product: 'Nightwalk',
  close: 'Close',
  cancel: 'Cancel',
  retry: 'Try again',
  range: formatRange,
  steps: (count: number) => counted(count, 'step'),
  files: (count: number) => counted(count, 'file'),
  folders: (count: number) => counted(count, 'folder'),
  visits: (count: number) => counted(count, 'visit'),
  failures: (count: number) => counted(count, 'failure'),
  lineCount: (count: number) => counted(count, 'line'),
  lines(ranges: readonly LineRange[]) {
    const single = ranges.length === 1 && ranges[0]?.[0] === ranges[0]?.[1];
    return `${single ? 'line' : 'lines'} ${ranges.slice(0, 3).map(formatRange).join(', ')}${ranges.length > 3 ? ', …' : ''}`;
  },
  touch: { edit: 'edited', read: 'read', hit: 'seen', unvisited: 'unvisited', outside: 'outside' },
  harness: {
    'claude-code': 'Claude Code',
    codex: 'Codex',
    gemini: 'Gemini CLI',
    pi: 'pi',
    opencode: 'opencode',
    'copilot-cli': 'Copilot CLI',
    'copilot-chat': 'Copilot Chat',
    cursor: 'Cursor',
  } satisfies Record<Harness, string>,
  untitled: 'Untitled session',
  sidecar: {
    lost: 'The connection to Nightwalk was lost.',
    down: {
      editor: 'Nightwalk has stopped. This replay resumes when it is back.',
      browser: 'Nightwalk has stopped. This replay still plays; for anything else, start Nightwalk again.',
    },
  },
  opening: {
    log: 'Reading the session…',
    map: 'Laying out the city…',
    failed: 'This could not be opened',
    demo: 'Replay the demo',
    crashed: 'This could not be shown',
  },
  root: {
    missing: 'The repository is not where this session left it, so the map holds only the files that it touched.',
    unnamed: 'This log does not name its repository, so the map holds only the files that it touched.',
    proposed: 'This log comes from elsewhere. Its files open once you trust the folder that it names.',
    partial: 'This folder is too large to map whole. Every touched file is here.',
    locate: 'Locate repository…',
    trust: 'Trust this folder',
    question: 'Where is the repository now?',
    field: 'Folder',
    confirm: 'Use this folder',
    noFolder: (path: string) => `There is no folder at ${path}. Give its full path.`,
    closed: 'Files open once the repository is located and trusted.',
  },
};
