import './rail.css';
import { type KeyboardEvent, type Ref, useEffect, useMemo, useState } from 'react';
import icon from '../../icon.svg';
import { PERIODS } from '../../library/filter.ts';
import type { LibraryState } from '../../library/library.ts';
import { treeOf } from '../../library/tree.ts';
import { projectChoices, projectName, summaryOf } from '../../library/words.ts';
import { host } from '../../state/host.ts';
import { show } from '../../state/opening.ts';
import { toggleRail } from '../../state/panels.ts';
import { library, useLibrary } from '../../state/sessions.ts';
import { tellFailure, useStore } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { useWantedFocus } from '../focus.ts';
import { Empty } from '../parts/Empty.tsx';
import { useNow } from '../parts/hooks.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';
import { SearchField } from '../parts/SearchField.tsx';
import { SessionTree } from './SessionTree.tsx';

/** Opens the rail. In the editor, the Sessions view does the rail's job. */
export function RailButton() {
  const open = useStore((state) => state.railOpen);
  return host.kind === 'browser' && !open && <RailToggle open={false} />;
}

function RailToggle({ open, ref }: { open: boolean; ref?: Ref<HTMLButtonElement> }) {
  return (
    <IconButton
      icon={open ? 'layout-sidebar-left' : 'layout-sidebar-left-off'}
      ref={ref}
      className="rail-toggle"
      label={t.rail.toggle}
      shortcut="Ctrl/⌘+B"
      aria-expanded={open}
      onClick={toggleRail}
    />
  );
}

export function SessionRail() {
  const state = useLibrary();
  const { sessions, failure, filter, query, found, indexing } = state;
  const now = useNow();
  const tree = useMemo(() => treeOf({ sessions, filter, query, found }, now), [sessions, filter, query, found, now]);
  const toggle = useWantedFocus('rail');
  useEffect(() => library.open(), []);
  return (
    <>
      <div className="scrim" onPointerDown={toggleRail} />
      <nav className="rail column" aria-label={t.rail.name} onKeyDown={enterTree}>
        <header>
          <img src={icon} alt="" />
          <h2>{t.product}</h2>
          <IconButton
            icon={filter.hideEmpty ? 'eye-closed' : 'eye'}
            label={t.rail.showEmpty}
            aria-pressed={!filter.hideEmpty}
            onClick={() => library.setFilter({ hideEmpty: !filter.hideEmpty })}
          />
          <IconButton icon="refresh" label={t.rail.refresh} onClick={() => library.list()} />
          <RailToggle open ref={toggle} />
        </header>
        {failure && <p role="alert">{failure}</p>}
        {sessions?.length ? (
          <>
            <Filters {...state} />
            <SessionTree key={query ? 'found' : 'all'} rows={tree.rows} now={now} />
          </>
        ) : sessions ? (
          <Empty icon="inbox" title={t.rail.empty}>
            {t.rail.emptyHint}
          </Empty>
        ) : (
          <Empty>{t.rail.loading}</Empty>
        )}
        {indexing && <Indexing indexing={indexing} />}
        <footer>
          <span className="muted" role="status">
            {sessions && summaryOf(state, tree)}
          </span>
          <button type="button" className="link" onClick={() => show({ source: { kind: 'demo' } })}>
            {t.opening.demo}
          </button>
        </footer>
      </nav>
    </>
  );
}

/** ↓ leads from the search and the buttons into the tree. */
function enterTree(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== 'ArrowDown' || event.defaultPrevented || event.nativeEvent.isComposing) return;
  event.currentTarget.querySelector<HTMLElement>('[role=tree]')?.focus();
  event.preventDefault();
}

function Filters({ sessions, filter, query }: LibraryState) {
  // The library drops a blank query, and the field must keep its spaces.
  const [typed, setTyped] = useState(query?.kind === 'text' ? query.text : '');
  const projects = useMemo(() => projectChoices(sessions ?? []), [sessions]);
  const agents = useMemo(() => new Set(sessions?.map(({ harness }) => harness)), [sessions]);
  const search = (text: string) => {
    setTyped(text);
    library.search({ kind: 'text', text });
  };
  const look = (value: unknown) => (value ? 'picker narrowed' : 'picker');
  return (
    <div className="filter-bar">
      {query?.kind === 'file' ? (
        <div className="field" title={plain(query.file)}>
          <Icon name="file" />
          <span className="clip">{projectName(query.file)}</span>
          <IconButton icon="close" className="clear" label={t.rail.clearSearch} onClick={() => search('')} />
        </div>
      ) : (
        <SearchField icon="search" label={t.rail.search} value={typed} onChange={search} />
      )}
      <Picker
        label={t.rail.agent}
        className={look(filter.harness)}
        value={filter.harness}
        options={[undefined, ...agents]}
        titleOf={(option) => (option ? t.harness[option] : t.rail.allAgents)}
        onPick={(harness) => library.setFilter({ harness })}
      />
      <Picker
        label={t.rail.project}
        className={look(filter.repository)}
        value={filter.repository}
        options={[undefined, ...projects.keys()]}
        titleOf={(option) => (option ? (projects.get(option) ?? projectName(option)) : t.rail.allProjects)}
        onPick={(repository) => library.setFilter({ repository })}
      />
      <Picker
        label={t.rail.date}
        className={look(filter.period)}
        value={filter.period}
        options={[undefined, ...PERIODS]}
        titleOf={(option) => t.rail.periods[option ?? 'any']}
        onPick={(period) => library.setFilter({ period })}
      />
    </div>
  );
}

function Indexing({ indexing }: { indexing: NonNullable<LibraryState['indexing']> }) {
  const stopped = indexing === 'stopped';
  return (
    <div className="indexing">
      {!stopped && <progress aria-label={t.rail.indexingName} value={indexing.done} max={indexing.total} />}
      <span className="muted">{stopped ? t.rail.indexStopped : t.rail.indexing(indexing.done, indexing.total)}</span>
      <button type="button" className="link" onClick={() => library.index(stopped).catch(tellFailure)}>
        {stopped ? t.rail.goOn : t.cancel}
      </button>
    </div>
  );
}
