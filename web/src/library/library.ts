import type { IndexProgress, ListedSession, SearchQuery, SearchResults, SessionsChanged } from '@nightwalk/schema';
import { createStore } from 'zustand/vanilla';
import type { MethodName, Params, Reply } from '../host/host.ts';
import { latestOnly } from '../pacing.ts';
import { messageOf } from '../text/plain.ts';
import { type SessionFilter, sinceOf } from './filter.ts';
import { withChanges } from './session.ts';

export interface LibraryState {
  /** Newest first. Absent until the first page has come. */
  sessions?: readonly ListedSession[];
  /** Why they could not be listed. */
  failure?: string;
  filter: SessionFilter;
  query?: SearchQuery;
  /** The latest answer, which may be to an earlier query. */
  found?: { query: SearchQuery; results?: SearchResults; failure?: string };
  /** While it runs, or `stopped` once the user has cancelled it. */
  indexing?: IndexProgress | 'stopped';
}

type Request = <M extends MethodName>(method: M, params: Params<M>) => Promise<Reply<M>>;

/** The pause after a search, in which typing and indexing gather. */
const REST_MS = 150;

/** The user's sessions as the sidecar last told of them, for the browser's rail and the editor's Sessions view alike. */
export class Library {
  readonly store = createStore<LibraryState>(() => ({ filter: { hideEmpty: true } }));
  /** The changes that have come during the listing under way. They are newer than its pages. */
  private heard?: SessionsChanged[];
  private readonly searches = latestOnly();
  private asking?: Promise<unknown>;

  constructor(private readonly request: Request) {}

  get state(): LibraryState {
    return this.store.getState();
  }

  /** Lists the sessions, unless that is done or under way. From then on they keep themselves fresh. */
  open(): void {
    if (!this.heard && (!this.state.sessions || this.state.failure)) void this.list();
  }

  /** A first listing shows each page as it comes. A later one leaves the old list in place until it is whole. */
  async list(): Promise<void> {
    const heard: SessionsChanged[] = [];
    this.heard = heard;
    const isFirst = !this.state.sessions;
    let sessions: ListedSession[] = [];
    try {
      await this.request('nightwalk/ui/watchSessions', {});
      for (let offset: number | undefined = 0; offset !== undefined; ) {
        const page: Reply<'nightwalk/sessions'> = await this.request('nightwalk/sessions', { offset });
        if (this.heard !== heard) return;
        offset = page.next;
        sessions = withChanges(sessions, { changed: page.sessions, removed: [] });
        if (isFirst || offset === undefined)
          this.store.setState({ sessions: heard.reduce(withChanges, sessions), failure: undefined });
      }
      if (this.state.indexing !== 'stopped') await this.index(true);
    } catch (error) {
      if (this.heard === heard) this.store.setState({ sessions, failure: messageOf(error) });
    } finally {
      if (this.heard === heard) this.heard = undefined;
    }
  }

  /** The sidecar has gone, and what it was doing with it. */
  forget(): void {
    this.heard = undefined;
    const indexing = this.state.indexing === 'stopped' ? 'stopped' : undefined;
    this.store.setState({ sessions: undefined, failure: undefined, indexing });
  }

  onChanged(changes: SessionsChanged): void {
    this.heard?.push(changes);
    const { sessions } = this.state;
    if (sessions) this.store.setState({ sessions: withChanges(sessions, changes) });
  }

  onIndexing(progress: IndexProgress): void {
    // A search would start it again.
    if (this.state.indexing === 'stopped') return;
    const isOver = progress.done === progress.total;
    this.store.setState({ indexing: isOver ? undefined : progress });
    if (isOver || this.state.found?.results?.unindexed) this.ask();
  }

  async index(run: boolean): Promise<void> {
    if (!run || this.state.indexing === 'stopped') this.store.setState({ indexing: run ? undefined : 'stopped' });
    // After any search that is on its way, since that starts what it needs.
    await this.asking;
    await this.request('nightwalk/ui/index', { run });
  }

  setFilter(change: Partial<SessionFilter>): void {
    this.store.setState({ filter: { ...this.state.filter, ...change } });
    this.search(this.state.query);
  }

  /** Without a query, or with blank text, the list comes back. */
  search(query: SearchQuery | undefined): void {
    if (!query || (query.kind === 'text' && !query.text.trim())) {
      this.store.setState({ query: undefined, found: undefined });
      return;
    }
    const { indexing } = this.state;
    this.store.setState({ query, indexing: indexing === 'stopped' ? undefined : indexing });
    this.ask();
  }

  private ask(): void {
    this.searches(async () => {
      const { query, filter, indexing } = this.state;
      if (!query || (indexing === 'stopped' && this.state.found?.query === query)) return;
      const { harness, repository } = filter;
      const asked = this.request('nightwalk/ui/search', {
        query,
        harness,
        repository,
        since: sinceOf(filter, Date.now()),
      }).then(
        (results) => ({ results }),
        (error) => ({ failure: messageOf(error) }),
      );
      this.asking = asked;
      const answer = await asked;
      if (this.state.query) this.store.setState({ found: { query, ...answer } });
      await new Promise((resume) => setTimeout(resume, REST_MS));
    });
  }
}
