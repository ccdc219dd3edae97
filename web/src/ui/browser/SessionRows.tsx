import type { ListedSession } from '@nightwalk/schema';
import type { Row } from '../../library/tree.ts';
import { excerptOf, factsOf, joined, wordsOf } from '../../library/words.ts';
import { comparableIn, compareWith, copyLink, copyResumeCommand } from '../../state/sessions.ts';
import { getState } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { AgentLight } from '../parts/Glyphs.tsx';
import { Icon } from '../parts/Icon.tsx';
import { Menu, type MenuItem } from '../parts/Menu.tsx';

export const heightOf = (row: Row | undefined) => (row?.kind === 'session' ? 44 : row?.kind === 'project' ? 28 : 24);

export function RowFace({ row, now }: { row: Row; now: number }) {
  const { label, note, tooltip } = wordsOf(row, now);
  const title = tooltip.join('\n');
  if (row.kind === 'session') return <SessionFace row={row} now={now} label={label} title={title} />;
  const [before, text, after] = row.kind === 'match' ? excerptOf(row.match) : [label];
  return (
    <div className="face" title={title}>
      {row.kind === 'worktree' && <Icon name="git-branch" />}
      {row.kind === 'link' && <Icon name={row.relation === 'origin' ? 'arrow-left' : 'arrow-right'} />}
      {row.kind === 'subagent' && <AgentLight agent={row.agent} />}
      <span className="clip">
        {before}
        {text && <mark>{text}</mark>}
        {after}
      </span>{' '}
      <small className="clip">{note}</small>
      {row.kind === 'project' && row.sessions.some(({ running }) => running) && <i className="live-dot" />}
    </div>
  );
}

interface SessionFaceProps {
  row: Extract<Row, { kind: 'session' }>;
  now: number;
  label: string;
  title: string;
}

function SessionFace({ row: { session, matches }, now, label, title }: SessionFaceProps) {
  const { age, agent, project, branch, edited, checks } = factsOf(session, now);
  const passed = session.digest?.checks === 'passed';
  return (
    <div className="session-face" title={title}>
      <div>
        <span className="clip">{label}</span>{' '}
        <small data-running={session.running}>
          {session.running && <i className="live-dot" />}
          {age}
        </small>
      </div>{' '}
      <div>
        <small className="clip">{joined(agent, matches && project, branch)}</small>{' '}
        <small>
          {edited}
          {checks && (
            <span className="verdict" role="img" aria-label={checks} data-passed={passed}>
              <Icon name={passed ? 'pass' : 'error'} />
            </span>
          )}
        </small>
      </div>
    </div>
  );
}

function canCompare({ path, id }: ListedSession): boolean {
  const other = comparableIn(getState());
  return other?.kind === 'log' ? other.path !== path || (other.session ?? id) !== id : other !== undefined;
}

export function SessionMenu({ session }: { session: ListedSession }) {
  const items = (): MenuItem[] => [
    { key: 'compare', label: t.compare.withOpen, disabled: !canCompare(session), choose: () => compareWith(session) },
    { key: 'link', label: t.rail.copyLink, choose: () => copyLink({ session: session.key }) },
    { key: 'resume', label: t.rail.copyCommand, choose: () => copyResumeCommand(session.key) },
  ];
  return (
    <div className="row-menu">
      <Menu label={t.rail.actions} items={items}>
        <Icon name="ellipsis" />
      </Menu>
    </div>
  );
}
