import type { FileDiff } from '@nightwalk/schema';
import { type CSSProperties, useMemo } from 'react';
import { openFile } from '../../state/files.ts';
import { type DiffLine, parseHunks } from '../../text/diff.ts';
import { highlightLines, languageOf, sliceTokens, type Token } from '../../text/highlight.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Folded, Tokens } from '../parts/Code.tsx';
import { Icon } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';

const SIGNS = { added: '+', removed: '−', context: ' ' };

/** `playhead` is that of the diff's own step, by which its lines are numbered. */
export function Diff({ diff: { path, hunks }, playhead }: { diff: FileDiff; playhead: number }) {
  const parsed = useMemo(() => parseHunks(plain(hunks)), [hunks]);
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
  return (
    <figure className="diff">
      <figcaption>
        <button
          type="button"
          className="diff-head"
          aria-label={t.detail.open(plain(path))}
          onClick={() => openFile(path, firstChanged ? [firstChanged, firstChanged] : undefined, playhead)}
        >
          <PathText path={path} />
          <span className="added">+{count('added')}</span>
          <span className="removed">−{count('removed')}</span>
          <Icon name="go-to-file" />
        </button>
      </figcaption>
      <Folded lines={lines.length}>{show}</Folded>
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
