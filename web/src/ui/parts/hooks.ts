import { type RefObject, startTransition, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { latestOnly } from '../../pacing.ts';
import { messageOf } from '../../text/plain.ts';

export type Answer<Question, Value> = { question: Question } & ({ value: Value } | { failure: string });

/** The pause after an answer, which leaves most frames of a scrub to the map. */
const REST_MS = 120;

/** The latest answer, with the question that it answers, which may be an earlier one. One query runs at a time. */
export function useAnswer<Question, Value>(question: Question, ask: (question: Question) => Promise<Value>) {
  const [run] = useState(latestOnly);
  const [answer, setAnswer] = useState<Answer<Question, Value>>();
  useEffect(() => {
    run(async () => {
      const outcome = await ask(question).then(
        (value) => ({ value }),
        (error) => ({ failure: messageOf(error) }),
      );
      startTransition(() => setAnswer({ question, ...outcome }));
      await new Promise((resume) => setTimeout(resume, REST_MS));
    });
  }, [run, question, ask]);
  return answer;
}

export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observed = element.current;
    if (!observed) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = observed;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(observed);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export function useMedia(query: MediaQueryList): boolean {
  const subscribe = (onChange: () => void) => {
    query.addEventListener('change', onChange);
    return () => query.removeEventListener('change', onChange);
  };
  return useSyncExternalStore(subscribe, () => query.matches);
}

const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

export const useReducedMotion = () =>
  useMedia(REDUCED_MOTION) || document.body.classList.contains('vscode-reduce-motion');

const MINUTE_MS = 60_000;

/** The time, to the minute, for ages. No timer runs while the page is hidden. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const tick = () => document.hidden || setNow(Date.now());
    const timer = setTimeout(tick, now + MINUTE_MS - Date.now());
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [now]);
  return now;
}
