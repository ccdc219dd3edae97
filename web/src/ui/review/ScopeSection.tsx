import './scope.css';
import type { ScopeMap } from '@nightwalk/schema';
import { type FormEvent, useMemo, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { flyTo, openFile } from '../../state/files.ts';
import { isExport } from '../../state/host.ts';
import { changeScope } from '../../state/review/scoping.ts';
import { setReview, useReview } from '../../state/review/store.ts';
import { setState, tellFailure, useStore } from '../../state/store.ts';
import { formatCount } from '../../text/format.ts';
import { messageOf, plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { leaveField } from '../focus.ts';
import { Empty } from '../parts/Empty.tsx';
import { ScopeSign } from '../parts/Glyphs.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';
import type { SectionProps } from './ReviewPanel.tsx';

export function ScopeSection({ replay }: SectionProps) {
  const scope = useReview((review) => review.scope);
  return (
    <>
      {!isExport && <Entry />}
      {scope && <Patterns patterns={scope.patterns} />}
      {scope ? <Footprint replay={replay} scope={scope} /> : <Empty title={t.scope.question}>{t.scope.hint}</Empty>}
    </>
  );
}

function Entry() {
  const marking = useReview((review) => review.marking);
  const drawn = useStore((state) => state.map !== undefined);
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const add = async (event: FormEvent) => {
    event.preventDefault();
    const pattern = text.trim();
    if (!pattern) return;
    try {
      await changeScope((patterns) => [...patterns.filter((own) => own !== pattern), pattern]);
      setText((now) => (now === text ? '' : now));
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  return (
    <form className="scope-entry" onSubmit={add}>
      <label className="field">
        <Icon name="add" />
        <input
          aria-label={t.scope.add}
          aria-invalid={refusal !== undefined}
          placeholder={t.scope.placeholder}
          spellCheck={false}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setRefusal(undefined);
          }}
          onKeyDown={(event) => event.key === 'Escape' && leaveField(event.currentTarget)}
        />
      </label>
      {drawn && (
        <button
          type="button"
          className="button"
          aria-pressed={marking}
          onClick={() => setReview({ marking: !marking })}
        >
          <Icon name="inspect" />
          {t.scope.mark}
        </button>
      )}
      {refusal !== undefined && <p role="alert">{refusal}</p>}
    </form>
  );
}

function Patterns({ patterns }: { patterns: string[] }) {
  const keep = (wanted: (pattern: string) => boolean) => changeScope((all) => all.filter(wanted)).catch(tellFailure);
  return (
    <div className="patterns">
      <ul aria-label={t.scope.patterns}>
        {patterns.map((pattern) => (
          <li key={pattern} data-excluding={pattern.startsWith('!')}>
            <span className="clip">{plain(pattern)}</span>
            {!isExport && (
              <IconButton
                icon="close"
                label={t.composer.remove(plain(pattern))}
                onClick={() => keep((own) => own !== pattern)}
              />
            )}
          </li>
        ))}
      </ul>
      {!isExport && patterns.length > 1 && (
        <button type="button" className="link" onClick={() => keep(() => false)}>
          {t.scope.clear}
        </button>
      )}
    </div>
  );
}

const GROUPS = ['strays', 'unvisited', 'detours'] as const;

type Group = (typeof GROUPS)[number];

/** Where the footprint and the scope differ. Until the user chooses, the first group that has files is listed. */
function Footprint({ replay, scope }: { replay: Replay; scope: ScopeMap }) {
  const [chosen, choose] = useState<Group>();
  const group = chosen ?? GROUPS.find((own) => scope[own].length > 0) ?? 'strays';
  const files = scope[group];
  const paths = useMemo(() => files.flatMap((file) => replay.files.path[file] ?? []).sort(), [replay.files, files]);
  return (
    <>
      {scope.inside.length === 0 && <p className="note">{t.scope.nothingInside}</p>}
      <fieldset className="differences" aria-label={t.scope.footprint}>
        {GROUPS.map((own) => (
          <button key={own} type="button" aria-pressed={own === group} onClick={() => choose(own)}>
            <ScopeSign of={own} />
            <b>{formatCount(scope[own].length)}</b> <span>{t.scope.groups[own].name}</span>
          </button>
        ))}
      </fieldset>
      {paths.length > 0 ? (
        <FileList key={group} label={t.scope.groups[group].name} paths={paths} />
      ) : (
        <Empty>{t.scope.groups[group].none}</Empty>
      )}
    </>
  );
}

function FileList({ label, paths }: { label: string; paths: string[] }) {
  const pinned = useStore((state) => state.pinned);
  const open = (path = '') => {
    setState({ pinned: path });
    flyTo(path);
    if (!isExport) openFile(path);
  };
  return (
    <VirtualList
      label={label}
      count={paths.length}
      rowHeight={24}
      cursor={paths.indexOf(pinned ?? '')}
      onCursor={(row) => setState({ pinned: paths[row] })}
      onChoose={(row) => open(paths[row])}
    >
      {(row) => (
        <div className="row">
          <PathText path={paths[row] ?? ''} />
        </div>
      )}
    </VirtualList>
  );
}
