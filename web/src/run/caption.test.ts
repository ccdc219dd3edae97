import type { Session } from '@nightwalk/schema';
import { expect, test } from 'vitest';
import { type MadeUpStep, madeUpReplay } from '../playback/made-up.ts';
import { captionOf, captionText } from './caption.ts';

const edit = { file: 0, touch: 'edit' } as const;
const read = { file: 1, touch: 'read' } as const;

test.each<[MadeUpStep, string]>([
  [{ action: 'edit', targets: [{ ...edit, lines: [[3, 9]] }] }, '#0 Edited a.py lines 3–9'],
  [{ action: 'edit', targets: [read, { ...edit, change: 'delete', whole: true }] }, '#0 Deleted a.py'],
  [{ action: 'edit', targets: [{ ...edit, change: 'rename', from: 'z.py' }] }, '#0 Renamed a.py from z.py'],
  [
    {
      action: 'edit',
      targets: [
        { ...edit, change: 'create' },
        { ...edit, file: 1 },
      ],
    },
    '#0 Edited a.py and 1 more',
  ],
  [{ action: 'edit', outcome: 'failed', attempted: [0] }, '#0 Tried to edit a.py (failed)'],
  [{ action: 'edit', targets: [{ ...edit, weak: true }], undone: true }, '#0 Edited a.py (inferred) (undone)'],
  [{ action: 'edit', targets: [edit], check: 'failed', outcome: 'failed' }, '#0 Edited a.py (check failed)'],
  [
    { action: 'read', agent: 2, seq: 4, targets: [{ ...read, whole: true, fileLines: 1200 }] },
    '#a2.4 Read b.py all 1,200 lines',
  ],
  [{ action: 'read', outcome: 'unknown', targets: [read] }, '#0 Read b.py (unconfirmed)'],
  [{ action: 'verify', summary: 'make | tail', check: 'failed' }, '#0 Check failed make | tail'],
  [{ action: 'verify', summary: 'make', check: 'passed', outcome: 'unknown' }, '#0 Check passed make'],
  [
    { action: 'verify', summary: 'make', check: 'unknown', outcome: 'interrupted' },
    '#0 Ran a check make (interrupted)',
  ],
  [{ action: 'exec', summary: 'cd "/my repo" && ls' }, '#0 Ran ls'],
  [{ action: 'exec', summary: 'cd /my repo/sub && ls' }, '#0 Ran cd /my repo/sub && ls'],
  [{ tool: 'write_stdin', summary: 'make' }, '#0 Returned to make'],
  [{ tool: 'Plan', summary: '\u001b[1mPlan\u202e A' }, '#0 Plan Plan A'],
])('%j reads as %s', (step, expected) => {
  const bare = madeUpReplay({ 'a.py': 10, 'b.py': 10 }, [step]);
  const replay = { ...bare, header: { ...bare.header, session: { cwd: '/my repo' } as Session } };
  expect(replay.steps.map((own) => captionText(captionOf(replay, own)))).toEqual([expected]);
});
