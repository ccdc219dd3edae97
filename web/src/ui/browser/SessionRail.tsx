import './browser.css';
import type { Harness, ListedSession } from '@nightwalk/schema';
import { useEffect, useMemo, useState } from 'react';
import icon from '../../icon.svg';
import { matcher } from '../../run/query.ts';
import { host } from '../../state/host.ts';
import { show } from '../../state/opening.ts';
import { toggle } from '../../state/panels.ts';
import { listSessions, sourceOf, useSessions } from '../../state/sessions.ts';
import { setState, useStore, WIDE } from '../../state/store.ts';
import { formatMoment, formatWhen } from '../../text/format.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { IconButton } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';
import { SearchField } from '../parts/SearchField.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';

/** Opens the rail. In the editor, the Sessions view does the rail's job. */
export function RailButton() {
  const open = useStore((state) => state.railOpen);
  return host.kind === 'browser' && !open && <RailToggle open={false} />;
}

function RailToggle({ open }: { open: boolean }) {
  return (
    <IconButton
      icon={open ? 'layout-sidebar-left' : 'layout-sidebar-left-off'}
      className="rail-toggle"
      label={t.rail.toggle}
      shortcut="Ctrl/⌘+B"
      aria-expanded={open}
      onClick={() => toggle('railOpen')}
    />
  );
}

export function SessionRail() {
  const { sessions, failure } = useSessions();
  useEffect(() => {
    if (!useSessions.getState().listing) listSessions();
  }, []);
  return (
    <>
      <div className="scrim" onPointerDown={() => toggle('railOpen')} />
      <nav className="rail column" aria-label={t.rail.name}>
        <header>
          <img src={icon} alt="" />
          <h2>{t.product}</h2>
          <IconButton icon="refresh" label={t.rail.refresh} onClick={listSessions} />
          <RailToggle open />
        </header>
        {failure && <p role="alert">{failure}</p>}
        {sessions?.length ? (
          <FilteredSessions sessions={sessions} />
        ) : sessions ? (
          <Empty icon="inbox" title={t.rail.empty}>
            {t.rail.emptyHint}
          </Empty>
        ) : (
          <Empty>{t.rail.loading}</Empty>
        )}
        <footer>
          <span className="muted">{sessions && t.rail.count(sessions.length)}</span>
          <button type="button" className="link" onClick={() => show({ source: { kind: 'demo' } })}>
            {t.opening.demo}
          </button>
        </footer>
      </nav>
    </>
  );
}

const projectOf = ({ project, cwd }: ListedSession) => project ?? cwd ?? '';

function FilteredSessions({ sessions }: { sessions: readonly ListedSession[] }) {
  const [query, setQuery] = useState('');
  const [harness, setHarness] = useState<Harness>();
  const [project, setProject] = useState<string>();
  const shown = useMemo(() => {
    const matches = matcher(query);
    return sessions.filter(
      (session) =>
        (harness === undefined || session.harness === harness) &&
        (project === undefined || projectOf(session) === project) &&
        matches(
          [session.title, t.harness[session.harness], projectOf(session), session.gitBranch, session.model]
            .join(' ')
            .toLowerCase(),
        ),
    );
  }, [sessions, query, harness, project]);

  const projects = [...new Set(sessions.map(projectOf))].filter(Boolean);
  const projectTitle = (path: string) => {
    const { name } = splitPath(path);
    return plain(projects.some((other) => other !== path && splitPath(other).name === name) ? path : name);
  };
  return (
    <>
      <div className="filter-bar">
        <SearchField label={t.rail.search} value={query} onChange={setQuery} />
        <Picker
          label={t.rail.agent}
          value={harness}
          options={[undefined, ...new Set(sessions.map((session) => session.harness))]}
          titleOf={(option) => (option ? t.harness[option] : t.rail.allAgents)}
          onPick={setHarness}
        />
        <Picker
          label={t.rail.project}
          value={project}
          options={[undefined, ...projects]}
          titleOf={(option) => (option ? projectTitle(option) : t.rail.allProjects)}
          onPick={setProject}
        />
      </div>
      {shown.length ? <SessionList sessions={shown} /> : <Empty>{t.rail.none}</Empty>}
    </>
  );
}

function SessionList({ sessions }: { sessions: ListedSession[] }) {
  const source = useStore((state) => state.source);
  const [browsed, setBrowsed] = useState<ListedSession>();
  const isOpen = ({ path, id }: ListedSession) =>
    source?.kind === 'log' && source.path === path && (source.session ?? id) === id;
  const choose = (row: number) => {
    const session = sessions[row];
    if (session && !isOpen(session)) show({ source: sourceOf(session) });
    setBrowsed(undefined);
    // In a narrow window the rail covers the map.
    setState({ railOpen: WIDE.matches });
  };
  return (
    <VirtualList
      label={t.rail.name}
      count={sessions.length}
      rowHeight={52}
      cursor={browsed ? sessions.indexOf(browsed) : sessions.findIndex(isOpen)}
      onCursor={(row) => setBrowsed(sessions[row])}
      onChoose={choose}
    >
      {(row) => sessions[row] && <SessionRow session={sessions[row]} />}
    </VirtualList>
  );
}

function SessionRow({ session }: { session: ListedSession }) {
  const title = plain(session.title ?? t.untitled);
  const time = session.endedAt ?? session.startedAt;
  const place = plain(
    [t.harness[session.harness], splitPath(projectOf(session)).name, session.gitBranch].filter(Boolean).join(' · '),
  );
  return (
    <div
      className="session-row"
      title={[title, place, time && formatMoment(new Date(time))].filter(Boolean).join('\n')}
    >
      <span className="clip">{title}</span> <small className="clip">{place}</small>{' '}
      {time && <small>{formatWhen(new Date(time), new Date())}</small>}
    </div>
  );
}
