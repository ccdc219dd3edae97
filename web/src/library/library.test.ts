import { expect, test, vi } from 'vitest';
import { Library } from './library.ts';
import { linkQuery, parseLink } from './link.ts';

const session = (key, hour, more = {}) => ({ key, endedAt: `2026-01-05T0${hour}:00:00Z`, ...more });

test('changes that overtake a page are not undone by it', async () => {
  const pages = [{ sessions: [session('a', 3)], next: 1 }, { sessions: [session('b', 2), session('c', 1)] }];
  const library = new Library(async (method, { offset }) => {
    if (offset === 1) library.onChanged({ changed: [session('c', 4)], removed: ['b'] });
    return method === 'nightwalk/sessions' ? pages[offset] : null;
  });
  await library.list();
  expect(library.state.sessions).toEqual([session('c', 4), session('a', 3)]);
});

test('a search is repeated as indexing goes on, but not once it is cancelled, which would start it again', async () => {
  vi.useFakeTimers();
  const asked = [];
  const library = new Library(async (method) => {
    asked.push(method.split('/').at(-1));
    return { sessions: [], more: false, unindexed: 5 };
  });
  library.search({ kind: 'text', text: 'pear' });
  await vi.runAllTimersAsync();
  library.onIndexing({ done: 1, total: 9 });
  library.onIndexing({ done: 2, total: 9 });
  await library.index(false);
  library.onIndexing({ done: 9, total: 9 });
  await vi.runAllTimersAsync();
  expect(asked).toEqual(['search', 'search', 'index']);
  expect(library.state.indexing).toBe('stopped');
  vi.useRealTimers();
});

test.each([
  { session: 'codex:01a2' },
  { session: 'pi:a&b=c #%+é', step: { agent: 0, seq: 0 } },
  { session: 'claude-code:x', step: { agent: 12, seq: 40 } },
])('a link is read back as it was written: %j', (link) => {
  expect(parseLink(linkQuery(link))).toEqual(link);
});

test.each(['-1', '1.5', 'a.1', '1e3', '99999999999', ''])('a link with the step %j opens at the end', (step) => {
  expect(parseLink(`session=k&step=${step}`)).toEqual({ session: 'k' });
});
