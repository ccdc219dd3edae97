import './code.css';
import { type ReactNode, useMemo, useState } from 'react';
import { highlightLines, type Token } from '../../text/highlight.ts';
import { t } from '../../text/strings.ts';

const FIRST_LINES = 24;

export function Tokens({ tokens = [] }: { tokens?: Token[] }) {
  let column = 0;
  return tokens.map(({ text, scope }) => {
    column += text.length;
    return (
      <span key={column} className={scope}>
        {text}
      </span>
    );
  });
}

interface FoldedProps {
  lines: number;
  first?: number;
  children(shown: number): ReactNode;
}

/** Shows the first lines of a long text, and the rest on request. */
export function Folded({ lines, first = FIRST_LINES, children }: FoldedProps) {
  const [unfolded, setUnfolded] = useState(false);
  const shown = unfolded || lines < first * 1.5 ? lines : first;
  return (
    <>
      {children(shown)}
      {shown < lines && (
        <button type="button" className="link unfold" onClick={() => setUnfolded(true)}>
          {t.detail.showAll(lines)}
        </button>
      )}
    </>
  );
}

export function Code({ text, language }: { text: string; language?: string }) {
  const lines = useMemo(() => text.split('\n'), [text]);
  return (
    <Folded lines={lines.length}>
      {(shown) => <WholeCode text={lines.slice(0, shown).join('\n')} language={language} />}
    </Folded>
  );
}

export function WholeCode({ text, language }: { text: string; language?: string }) {
  const tokens = language && highlightLines(text, language).flatMap((line) => [...line, { text: '\n' }]);
  return <pre className="code">{tokens ? <Tokens tokens={tokens} /> : text}</pre>;
}
