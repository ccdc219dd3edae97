import type { ExportedReplay, Spot } from '@nightwalk/schema';
import { t } from '../text/strings.ts';
import { fromFragment, toFragment } from './address.ts';
import type { Host, MethodName, Params, Reply } from './host.ts';
import { type PageServices, windowServices } from './window.ts';

/** The replay that this page carries, if it is an export. */
export function exportedReplay(): ExportedReplay | undefined {
  const json = document.getElementById('exported-replay')?.textContent;
  return json ? JSON.parse(json) : undefined;
}

/** The host of an exported file. It answers from what the file holds, and refuses the rest. */
export function createExportHost(held: ExportedReplay, page: PageServices): Host {
  const answers = answersFrom(held);
  const { playhead, view } = fromFragment(location.hash);
  return {
    ...page,
    ...windowServices,
    kind: 'export',
    extras: held.extras,
    // Any source opens the one replay. This kind has no log to follow.
    initial: { source: { kind: 'demo' }, playhead, view },
    request: async (method, params) => answers[method]?.(params) ?? refuse(),
    remember({ playhead, view }) {
      try {
        history.replaceState(null, '', toFragment({ playhead, view }));
      } catch {
        // A preview in a sandboxed frame has no address of its own.
      }
    },
    copyLink: async () => refuse(),
    create: async () => refuse(),
    subscribe: () => () => {},
  };
}

type Answers = { [M in MethodName]?: (params: Params<M>) => Reply<M> | undefined };

function answersFrom(held: ExportedReplay): Answers {
  const details = new Map(held.details.map(({ agent, seq, detail }) => [`${agent}.${seq}`, detail]));
  const prompts = new Map(held.prompts.map(({ agent, index, prompt }) => [`${agent}.${index}`, prompt]));
  // A diff takes the place of an outline between the same moments.
  const diffs = new Map([...held.outlines, ...held.diffs].map(({ diff, ...sides }) => [keyOf(sides), diff]));
  return {
    'nightwalk/ui/open': () => held.header,
    'nightwalk/ui/dirs': ({ offset }) => pageAt(held.dirs, offset),
    'nightwalk/ui/lots': ({ offset }) => pageAt(held.lots, offset),
    'nightwalk/ui/steps': ({ offset }) => pageAt(held.steps, offset),
    'nightwalk/ui/step': ({ agent, seq }) => details.get(`${agent}.${seq}`) ?? { input: '', diffs: [] },
    'nightwalk/ui/prompt': ({ agent, index }) => prompts.get(`${agent}.${index}`),
    'nightwalk/ui/review': () => held.review,
    'nightwalk/ui/scope': () => held.scope,
    'nightwalk/ui/evaluation': () => ({ stale: false }),
    'nightwalk/ui/changes': ({ of }) => (of.kind === 'session' ? held.changes : undefined),
    'nightwalk/ui/diff': (sides) => diffs.get(keyOf(sides)),
  };
}

const pageAt = <Page extends { next?: number }>(pages: Page[], offset: number) =>
  pages.find((_, index) => (pages[index - 1]?.next ?? 0) === offset);

const keyOf = ({ before, after }: { before: Spot; after: Spot }) =>
  JSON.stringify([before, after].map(({ path, played, ahead = false }) => [path, played, ahead]));

function refuse(): never {
  throw new Error(t.exported.absent);
}
