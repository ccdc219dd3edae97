import './diff.css';
import type { FileDiff, LineRange } from '@nightwalk/schema';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import { type DiffLine, parseHunks } from '../../text/diff.ts';
import { highlightLines, languageOf, sliceTokens, type Token } from '../../text/highlight.ts';
import { plain, sourceText } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Folded, Tokens } from './Code.tsx';
import { Icon } from './Icon.tsx';
import { PathText } from './PathText.tsx';

const SIGNS = { added: '+', removed: '−', context: ' ' };

interface DiffProps {
  diff: FileDiff;
  /** Said after the path. */
  tag?: string;
  /** Those that show before the rest is asked for. */
  firstLines?: number;
  /** Makes the head a button. It is given the first line that changed. */
  onOpen?(lines: LineRange | undefined): void;
  /** Stands between the head and the lines. */
  children?: ReactNode;
}

export function Diff({ diff: { path, hunks }, tag, firstLines, onOpen, children }: DiffProps) {
  const parsed = useMemo(() => parseHunks(sourceText(hunks)), [hunks]);
  const lines = parsed.flat();
  const count = (kind: DiffLine['kind']) => lines.filter((line) => line.kind === kind).length;
  const firstChanged = lines.find((line) => line.kind !== 'context')?.line;

  const show = (shown: number) => {
    let start = 0;
    return parsed.map((hunk) => {
      const visible = hunk.slice(0, Math.max(0, shown - start));
      start += hunk.length;
      return visible.length > 0 && <Hunk key={start} lines={visible} language={languageOf(path)} />;
    });
  };
  const head = (
    <>
      <PathText path={path} />
      {tag && <span className="flag">{tag}</span>}
      {count('added') > 0 && <span className="added">+{count('added')}</span>}
      {count('removed') > 0 && <span className="removed">−{count('removed')}</span>}
    </>
  );
  return (
    <figure className="diff">
      <figcaption>
        {onOpen ? (
          <button
            type="button"
            className="diff-head"
            aria-label={t.detail.open(plain(path))}
            onClick={() => onOpen(firstChanged ? [firstChanged, firstChanged] : undefined)}
          >
            {head}
            <Icon name="go-to-file" />
          </button>
        ) : (
          <div className="diff-head">{head}</div>
        )}
      </figcaption>
      {children}
      <Folded lines={lines.length} first={firstLines}>
        {show}
      </Folded>
    </figure>
  );
}

function Hunk({ lines, language }: { lines: DiffLine[]; language: string }) {
  const tokens = highlightLines(lines.map((line) => line.text).join('\n'), language);
  return (
    <div className="hunk code">
      {lines.map(({ kind, line, text, changed }, index) => (
        <div key={index} data-kind={kind}>
          <span className="line-number">{kind !== 'removed' && line}</span>
          <span className="sign">{SIGNS[kind]}</span>
          <span className="text" style={{ '--hang': `${indentOf(text) + 2}ch` } as CSSProperties}>
            <LineText tokens={tokens[index] ?? []} changed={changed} />
          </span>
        </div>
      ))}
    </div>
  );
}

/** A line that wraps goes on to the right of where it began. Tabs are two columns wide here. */
const indentOf = (text: string) => text.slice(0, text.search(/\S|$/)).replaceAll('\t', '  ').length;

function LineText({ tokens, changed }: { tokens: Token[]; changed: DiffLine['changed'] }) {
  if (!changed) return <Tokens tokens={tokens} />;
  return (
    <>
      <Tokens tokens={sliceTokens(tokens, 0, changed[0])} />
      <mark>
        <Tokens tokens={sliceTokens(tokens, ...changed)} />
      </mark>
      <Tokens tokens={sliceTokens(tokens, changed[1])} />
    </>
  );
}
