import { type KeyboardEvent, useDeferredValue, useEffect, useId, useMemo, useRef, useState } from 'react';
import { fileAt } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { findPlaces } from '../../run/find.ts';
import { reveal } from '../../state/files.ts';
import { getState, setState } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Swatch } from '../parts/Glyphs.tsx';
import { Icon } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';

const MOST_MATCHES = 8;

const close = () => setState({ finding: false });

export function FindBox({ replay }: { replay: Replay }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [cursor, setCursor] = useState(0);
  const searched = useDeferredValue(query);
  const matches = useMemo(() => findPlaces(replay, searched, MOST_MATCHES), [replay, searched]);
  useEffect(() => input.current?.focus(), []);

  const choose = (path: string | undefined) => {
    if (path === undefined) return;
    reveal(path);
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) setCursor(Math.max(0, Math.min(matches.length - 1, cursor + move)));
    // The list on show may lag behind fast typing.
    else if (event.key === 'Enter') choose(findPlaces(replay, query, MOST_MATCHES)[cursor]?.path);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };
  const { playhead, lens } = getState();

  return (
    <div className="find floating">
      <label className="field">
        <Icon name="search" />
        <input
          ref={input}
          role="combobox"
          aria-label={t.map.find}
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}${cursor}`}
          placeholder={t.map.find}
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setCursor(0);
          }}
          onKeyDown={onKeyDown}
          onBlur={close}
        />
      </label>
      <div id={id} role="listbox" aria-label={t.map.matches}>
        {matches.map(({ path, place }, index) => (
          <div
            key={JSON.stringify(place)}
            id={`${id}${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === cursor}
            onMouseDown={() => choose(path)}
          >
            {'file' in place ? (
              <Swatch touch={fileAt(replay, place.file, playhead, lens).touch} />
            ) : (
              <Icon name="folder" />
            )}
            <PathText path={path} />
          </div>
        ))}
      </div>
      {matches.length === 0 && <p className="muted">{t.map.noMatch}</p>}
    </div>
  );
}
