import './detail.css';
import type { Prompt, Step, StepDetail, StepMark } from '@nightwalk/schema';
import { memo, useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { captionOf, describeContact, flagsOf, launchedBy } from '../../run/caption.ts';
import { lensTitle } from '../../run/header.ts';
import { isTurn } from '../../run/marks.ts';
import { stretchesAt } from '../../run/stretches.ts';
import { explain } from '../../state/assistant/draft.ts';
import { openFile, showChanges } from '../../state/files.ts';
import { host, isExport } from '../../state/host.ts';
import { showAgent } from '../../state/panels.ts';
import { shownPlayhead } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { formatTime } from '../../text/format.ts';
import { languageOf } from '../../text/highlight.ts';
import { plain, sourceText, terminalText } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { CaptionLine, MarkLine } from '../parts/CaptionLine.tsx';
import { Code, Folded } from '../parts/Code.tsx';
import { Diff } from '../parts/Diff.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Swatch } from '../parts/Glyphs.tsx';
import { type Answer, useAnswer } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Prose } from '../parts/Prose.tsx';
import { Scroller } from '../parts/Scroller.tsx';
import { LeftOut } from '../share/LeftOut.tsx';

interface Moment {
  replay: Replay;
  playhead: number;
  mark: StepMark | undefined;
}

interface Bulk {
  prompt?: Prompt;
  detail?: StepDetail;
}

/** The bulk of the current step or mark, which stays in the log until it is shown here. */
export function DetailPane({ replay, onClose }: { replay: Replay; onClose?(): void }) {
  const playhead = useStore(shownPlayhead);
  const mark = useStore((state) => state.mark);
  const moment = useMemo(() => ({ replay, playhead, mark }), [replay, playhead, mark]);
  const answer = useAnswer(moment, fetchBulk);
  return (
    <section className="detail-pane" aria-label={t.detail.name} aria-busy={answer?.question !== moment}>
      {answer && (
        <Detail key={`${answer.question.playhead} ${answer.question.mark?.index}`} answer={answer} onClose={onClose} />
      )}
    </section>
  );
}

async function fetchBulk({ replay: { header, steps }, playhead, mark }: Moment): Promise<Bulk> {
  const { replay } = header;
  const step = steps[playhead - 1];
  if (mark?.kind === 'user-message' && host.extras?.prompts !== false) {
    return { prompt: await host.request('nightwalk/ui/prompt', { replay, agent: mark.agent, index: mark.index }) };
  }
  if (mark || !step) return {};
  return { detail: await host.request('nightwalk/ui/step', { replay, agent: step.agent, seq: step.seq }) };
}

/** All of it comes from one answer, so that a caption never stands over another step's output. */
const Detail = memo(function Detail({ answer, onClose }: { answer: Answer<Moment, Bulk>; onClose?(): void }) {
  const { replay, playhead, mark } = answer.question;
  const step = replay.steps[playhead - 1];
  const { prompt, detail } = 'value' in answer ? answer.value : ({} as Bulk);
  const heading = mark ? (
    <MarkLine replay={replay} mark={mark} />
  ) : (
    step && <CaptionLine caption={captionOf(replay, step)} />
  );
  const stretches = stretchesAt(replay, playhead, mark);
  const changes = mark && isTurn(mark) ? stretches.turn : stretches.step;
  if (!heading) return <Empty>{t.detail.hint}</Empty>;
  return (
    <>
      <header>
        <h2>{heading}</h2>
        {changes && !isExport && (
          <IconButton icon="diff" label={t.changes.open[changes.kind]} onClick={() => showChanges(changes)} />
        )}
        {step && !mark && !isExport && (
          <IconButton
            icon="sparkle"
            label={t.assistant.explain.step}
            onClick={() => explain({ kind: 'step', agent: step.agent, seq: step.seq })}
          />
        )}
        {onClose && <IconButton icon="close" label={t.detail.close} shortcut="Esc" onClick={onClose} />}
      </header>
      <Scroller label={t.detail.name} className="detail-body">
        {'failure' in answer && <p role="alert">{answer.failure}</p>}
        {mark?.kind === 'compaction' && <p className="note">{t.detail.compaction}</p>}
        <Launches replay={replay} step={mark?.kind === 'subagent' ? replay.steps[playhead] : detail && step} />
        {prompt && <p className="prompt">{plain(prompt.text)}</p>}
        {prompt?.reply && <Prose text={prompt.reply} />}
        {step && detail && <StepBody replay={replay} playhead={playhead} step={step} detail={detail} />}
        <LeftOut />
      </Scroller>
    </>
  );
});

function Launches({ replay, step }: { replay: Replay; step: Step | undefined }) {
  return (step ? launchedBy(replay, step) : []).map((agent) => (
    <p key={agent}>
      <button type="button" className="link" onClick={() => showAgent(agent)}>
        {t.detail.showAgent(lensTitle(replay.header, agent))}
      </button>
    </p>
  ));
}

function StepBody({ replay, playhead, step, detail }: Omit<Moment, 'mark'> & { step: Step; detail: StepDetail }) {
  const { saidBefore, saidAfter, diffs, truncated } = detail;
  const input = sourceText(detail.input).trimEnd();
  const flags: string[] = flagsOf(step);
  const output = terminalText(detail.output ?? '');
  // A diff says all that an edit's arguments and its receipt do, and says it better.
  const open = diffs.length === 0 || step.outcome !== 'ok' || step.check !== undefined;
  return (
    <>
      {Object.entries(t.detail.notes).map(
        ([flag, note]) =>
          flags.includes(flag) && (
            <p key={flag} className="note">
              {note}
            </p>
          ),
      )}
      {saidBefore && <Prose text={saidBefore} />}
      {[...diffs.entries()].map(([key, diff]) => (
        <Diff key={key} diff={diff} onOpen={(lines) => openFile(diff.path, lines, playhead)} />
      ))}
      {input && (
        <details open={open}>
          <summary>
            {t.detail.input}
            <span className="clip">
              {[plain(step.tool), step.at && formatTime(step.at)].filter(Boolean).join(' · ')}
            </span>
          </summary>
          <Code text={input} language={input.startsWith('{') ? 'json' : 'bash'} />
        </details>
      )}
      {output && (
        <details open={open}>
          <summary>{t.detail.output}</summary>
          <Code text={output} language={languageOfOutput(replay, step, output)} />
        </details>
      )}
      <Targets replay={replay} playhead={playhead} step={step} except={diffs.map((diff) => diff.path)} />
      {truncated && <p className="note">{t.detail.truncated}</p>}
      {saidAfter && <Prose text={saidAfter} />}
    </>
  );
}

function languageOfOutput({ files }: Replay, { action, outcome, targets = [] }: Step, output: string) {
  if (output.startsWith('diff --git ')) return 'diff';
  const [only] = targets;
  return action === 'read' && outcome === 'ok' && only && targets.length === 1
    ? languageOf(files.path[only.file] ?? '')
    : undefined;
}

function Targets({ replay, playhead, step, except }: Omit<Moment, 'mark'> & { step: Step; except: string[] }) {
  const targets = (step.targets ?? [])
    .map((target) => ({ ...target, path: replay.files.path[target.file] ?? '' }))
    .filter(({ path }) => !except.includes(path));
  const show = (shown: number) => (
    <div className="targets">
      {targets.slice(0, shown).map((target) => (
        <button
          key={target.path + target.touch}
          type="button"
          onClick={() => {
            setState({ pinned: target.path });
            openFile(target.path, target.lines?.[0], playhead);
          }}
        >
          <Swatch touch={target.touch} guess={target.weak} />
          <PathText path={target.path} /> <span className="clip muted">{describeContact(target).detail}</span>
          {target.weak && <span className="flag">{t.file.guess}</span>}
        </button>
      ))}
    </div>
  );
  return targets.length > 0 && <Folded lines={targets.length}>{show}</Folded>;
}
