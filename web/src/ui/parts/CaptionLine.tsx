import type { StepMark } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import type { Caption } from '../../run/caption.ts';
import { describeMark } from '../../run/marks.ts';
import { t } from '../../text/strings.ts';
import { AgentLight, MarkGlyph } from './Glyphs.tsx';
import { PathText } from './PathText.tsx';

export function CaptionLine({
  caption: { name, agent, tone, verb, subject, isPath, detail, flags },
}: {
  caption: Caption;
}) {
  return (
    <span className="caption" data-undone={flags.includes('undone') || undefined}>
      <span className="step-name">{name}</span>
      {agent > 0 && <AgentLight agent={agent} />} <span className={`verb tone-${tone}`}>{verb}</span>{' '}
      {isPath ? (
        <PathText path={subject} />
      ) : (
        subject && (
          <span className="clip" title={subject}>
            {subject}
          </span>
        )
      )}{' '}
      {detail && <span className="detail clip muted">{detail} </span>}
      {flags.map((flag) => (
        <span key={flag} className="flag" data-flag={flag} title={t.caption.flags[flag]}>
          {t.caption.flags[flag]}{' '}
        </span>
      ))}
    </span>
  );
}

export function MarkLine({ replay, mark }: { replay: Replay; mark: StepMark }) {
  const { title, note } = describeMark(replay, mark);
  return (
    <span className="caption mark-line" data-kind={mark.kind}>
      <MarkGlyph kind={mark.kind} />
      <span className="verb">{title}</span>{' '}
      <span className="clip" title={note}>
        {note}
      </span>
    </span>
  );
}
