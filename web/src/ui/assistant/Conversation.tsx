import type { Question } from '@nightwalk/schema';
import { useLayoutEffect, useRef } from 'react';
import { useChat } from '../../state/assistant/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Answer } from './Answer.tsx';
import { Chips } from './Chips.tsx';

/** So near to the end counts as at it, since scroll positions are rounded. */
const END_SLACK = 4;

export function Conversation() {
  const turns = useChat((chat) => chat.turns);
  const asking = useChat((chat) => chat.asking);
  const scroller = useFollowing(asking);
  const ending = turns.at(-1)?.ending?.kind;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="conversation" aria-label={t.assistant.conversation} tabIndex={0} {...scroller}>
      <div>
        {[...turns.entries()].map(([position, turn]) => (
          <div key={position} className="exchange">
            <div className="question">
              <h2>{plain(turn.question)}</h2>
              <Chips chips={turn.attachments} />
            </div>
            <Answer turn={turn} position={position} last={position === turns.length - 1} />
          </div>
        ))}
      </div>
      <p className="for-readers" role="status">
        {ending === undefined ? t.answer.thinking : ending === 'complete' && t.answer.endings.complete}
      </p>
    </section>
  );
}

/**
 * Follows a growing answer until its question reaches the top, so that it is read from its start and its buttons
 * hold still. A user who scrolls to the end is kept there, and one who scrolls elsewhere is left alone.
 */
function useFollowing(asking: Question | undefined) {
  const ref = useRef<HTMLElement>(null);
  const keeping = useRef<{ to: 'question' | 'end' | 'nothing'; top?: number }>({ to: 'question' });

  useLayoutEffect(() => {
    const [box, exchanges] = [ref.current, ref.current?.firstElementChild];
    if (!box || !exchanges) return;
    if (asking) keeping.current = { to: 'question' };
    const observer = new ResizeObserver(() => {
      const [{ to }, last] = [keeping.current, exchanges.lastElementChild];
      if (to === 'nothing' || !(last instanceof HTMLElement)) return;
      box.scrollTop = to === 'end' ? box.scrollHeight : last.offsetTop;
      keeping.current.top = box.scrollTop;
    });
    observer.observe(exchanges);
    observer.observe(box);
    return () => observer.disconnect();
  }, [asking]);

  const onScroll = () => {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = ref.current ?? {};
    if (keeping.current.top === undefined || scrollTop === keeping.current.top) return;
    keeping.current = { to: scrollHeight - scrollTop - clientHeight < END_SLACK ? 'end' : 'nothing', top: scrollTop };
  };
  return { ref, onScroll };
}
