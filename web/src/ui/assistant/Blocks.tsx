import type { ProseNode } from '@nightwalk/schema';
import { createContext, memo, use, useMemo } from 'react';
import { stepName } from '../../run/caption.ts';
import { press } from '../../state/assistant/buttons.ts';
import { host } from '../../state/host.ts';
import { tellFailure } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { WholeCode } from '../parts/Code.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';

type Of<Type extends ProseNode['type']> = Extract<ProseNode, { type: Type }>;

interface Place {
  exchange: number;
  /** A file is made from the stored answer, whose code block may not be complete before then. */
  stored: boolean;
}

const PlaceContext = createContext<Place>({ exchange: 0, stored: false });

/** The page has its title and each question is a heading, so an answer's own headings start below them. */
const HEADINGS: Partial<Record<Of<'element'>['tag'], 'h3' | 'h4' | 'h5'>> = { h1: 'h3', h2: 'h4', h3: 'h5' };

/** An answer, from the tree that the sidecar parsed and checked. Its words never become markup here. */
export function Blocks({ blocks, exchange, stored }: Place & { blocks: ProseNode[] }) {
  const place = useMemo(() => ({ exchange, stored }), [exchange, stored]);
  return (
    <PlaceContext value={place}>
      <div className="prose">
        <Nodes nodes={blocks} />
      </div>
    </PlaceContext>
  );
}

const CLOSING = /^[\p{Pe}\p{Pf}\p{Terminal_Punctuation}]{1,4}/u;
const closingOf = (node: ProseNode | undefined) => (node?.type === 'text' && CLOSING.exec(node.text)?.[0]) || '';

/** A line may break after any button, so the punctuation that follows one is tied to it. */
function Nodes({ nodes }: { nodes: ProseNode[] }) {
  return [...nodes.entries()].map(([key, node]) => {
    if (node.type === 'text' && nodes[key - 1]?.type === 'button')
      return plain(node.text.slice(closingOf(node).length));
    if (node.type !== 'button') return <Node key={key} node={node} />;
    return (
      <span key={key} className="tied">
        <Node node={node} />
        {closingOf(nodes[key + 1])}
      </span>
    );
  });
}

/** While an answer streams, the blocks that stand keep their identity and are not rendered again. */
const Node = memo(function Node({ node }: { node: ProseNode }) {
  switch (node.type) {
    case 'text':
      return plain(node.text);
    case 'code':
      return <code>{plain(node.text)}</code>;
    case 'codeBlock':
      return <CodeBlock {...node} />;
    case 'element': {
      const Tag = HEADINGS[node.tag] ?? node.tag;
      return <Tag>{node.children.length > 0 ? <Nodes nodes={node.children} /> : undefined}</Tag>;
    }
    case 'list': {
      const items = <Nodes nodes={node.children} />;
      return node.start === undefined ? <ul>{items}</ul> : <ol start={node.start}>{items}</ol>;
    }
    case 'table':
      return <Table {...node} />;
    case 'link':
      return <Link {...node} />;
    case 'button':
      return <Target {...node} />;
  }
});

function CodeBlock({ language, text }: Of<'codeBlock'>) {
  // What is copied or inserted is what is shown.
  const code = plain(text);
  return (
    <figure className="code-block">
      <figcaption>
        <span className="clip muted">{plain(language)}</span>
        {host.insert && (
          <IconButton icon="insert" label={t.answer.insert} onClick={() => host.insert?.(code).catch(tellFailure)} />
        )}
        <CopyButton label={t.answer.copyCode} text={code} />
      </figcaption>
      <WholeCode text={code.replace(/\n$/, '')} language={language} />
    </figure>
  );
}

function Table({ align, rows: [head = [], ...body] }: Of<'table'>) {
  const row = (Cell: 'th' | 'td', cells: ProseNode[][]) =>
    [...cells.entries()].map(([column, nodes]) => (
      <Cell key={column} style={{ textAlign: align[column] }}>
        <Nodes nodes={nodes} />
      </Cell>
    ));
  return (
    <div className="table">
      <table>
        <thead>
          <tr>{row('th', head)}</tr>
        </thead>
        <tbody>
          {[...body.entries()].map(([key, cells]) => (
            <tr key={key}>{row('td', cells)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Only the address can be clicked, as a browser will read it, so that no wording can disguise where it leads. */
function Link({ url, children }: Of<'link'>) {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address) return <Nodes nodes={children} />;
  Object.assign(address, { username: '', password: '' });
  const [only] = children;
  const bare = children.length === 1 && only?.type === 'text' && only.text === url;
  return (
    <>
      {!bare && <Nodes nodes={children} />}
      {!bare && ' '}
      <button type="button" className="link address" onClick={() => host.openLink(address.href)}>
        {address.href}
        <Icon name="link-external" />
      </button>
    </>
  );
}

const TARGETS = {
  jump: { icon: 'go-to-file', name: t.answer.jump },
  folder: { icon: 'folder', name: t.answer.jump },
  step: { icon: 'debug-step-over', name: t.answer.step },
  create: { icon: 'add', name: t.answer.create },
};

function Target({ label, action }: Of<'button'>) {
  const { exchange, stored } = use(PlaceContext);
  const { icon, name } = TARGETS[action.kind];
  const lines = action.kind === 'jump' && action.lines ? `, ${t.lines([action.lines])}` : '';
  return (
    <button
      type="button"
      className="target"
      data-kind={action.kind}
      aria-label={name(plain(label))}
      title={name(action.kind === 'step' ? stepName(action) : plain(action.path) + lines)}
      disabled={action.kind === 'create' && !stored}
      onClick={() => press(action, exchange)}
    >
      <Icon name={icon} />
      <span>{plain(label)}</span>
    </button>
  );
}
