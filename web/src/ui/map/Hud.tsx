import type { Session, Stats } from '@nightwalk/schema';
import { memo } from 'react';
import { countsAt } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { outsideFilesOf } from '../../run/file-list.ts';
import { replayTitle, statsInLens } from '../../run/header.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { isTurn } from '../../run/marks.ts';
import type { StepKind } from '../../run/outline.ts';
import { showFiles, showSteps, showTab } from '../../state/panels.ts';
import { useStore } from '../../state/store.ts';
import { formatCompact, formatCount } from '../../text/format.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { RailButton } from '../browser/SessionRail.tsx';
import { Swatch } from '../parts/Glyphs.tsx';

export const Hud = memo(function Hud({ replay }: { replay: Replay }) {
  const { header, files, dirs } = replay;
  const title = replayTitle(header);
  return (
    <header className="hud">
      <div className="hud-title">
        <RailButton />
        <h1 className="clip" title={title}>
          {title}
        </h1>
      </div>
      {header.session ? (
        <>
          <SessionFigures replay={replay} session={header.session} />
          <TouchCounts replay={replay} />
        </>
      ) : (
        <p className="figures">
          <span>{t.files(files.count)}</span>
          <span>{t.folders(dirs.count - 1)}</span>
        </p>
      )}
    </header>
  );
});

function SessionFigures({ replay, session }: { replay: Replay; session: Session }) {
  const lens = useStore((state) => state.lens);
  const { marks } = landmarksOf(replay, lens);
  const tokens = statsInLens(replay.header, lens).reduce((sum, stats) => sum + tokensOf(stats), 0);
  const figures: [StepKind, number, (count: number) => string][] = [
    ['turns', marks.filter(isTurn).length, t.hud.turns],
    ['subagents', marks.filter((mark) => mark.kind === 'subagent').length, t.hud.subagents],
    ['compactions', marks.filter((mark) => mark.kind === 'compaction').length, t.hud.compactions],
  ];
  return (
    <p className="figures">
      <button type="button" onClick={() => showTab('session')}>
        {t.harness[session.harness]}
        {replay.header.root.path && ` · ${plain(replay.header.root.name)}`}
      </button>
      {figures.map(
        ([kind, count, words]) =>
          count > 0 && (
            <button key={kind} type="button" onClick={() => showSteps(kind)}>
              {words(count)}
            </button>
          ),
      )}
      {tokens > 0 && (
        <button type="button" onClick={() => showTab('session')}>
          {t.hud.tokens(formatCompact(tokens))}
        </button>
      )}
    </p>
  );
}

const tokensOf = ({ tokens }: Stats) => (tokens ? tokens.input + tokens.output : 0);

function TouchCounts({ replay }: { replay: Replay }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const outside = outsideFilesOf(replay, lens);
  const reached = [...outside.values()].filter(({ steps: [first = 0] }) => first < playhead);
  const now = { ...countsAt(replay, playhead, lens), outside: reached.length };
  const end = { ...countsAt(replay, replay.steps.length, lens), outside: outside.size };
  const reads = replay.header.agents[lens ?? 0]?.stats.observability.reads;
  const caveat = reads === 'estimated' ? t.hud.estimated : reads === 'unavailable' ? t.hud.readsUnknown : undefined;
  const known = TOUCHES.filter((touch) =>
    // Without the repository, nobody knows what was left unvisited.
    touch === 'unvisited' ? replay.header.root.state === 'trusted' : touch !== 'outside' || outside.size > 0,
  );
  return (
    <fieldset className="counts" aria-label={t.hud.counts}>
      {known.map((touch) => {
        const label = t.hud.count(now[touch], end[touch], t.touch[touch]);
        const note = touch === 'read' ? caveat : undefined;
        return (
          <button
            key={touch}
            type="button"
            aria-label={label}
            title={touch === 'outside' ? t.hud.outsideHint : (note ?? label)}
            onClick={() => showFiles(touch)}
          >
            <Swatch touch={touch} />
            <span>
              {note && '~'}
              <b>{formatCount(now[touch])}</b>
              {now[touch] !== end[touch] && <small>→{formatCount(end[touch])}</small>}
            </span>
            {t.touch[touch]}
          </button>
        );
      })}
    </fieldset>
  );
}

const TOUCHES = ['edit', 'read', 'hit', 'unvisited', 'outside'] as const;
