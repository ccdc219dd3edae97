import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { plain } from '../../text/plain.ts';
import { Code } from './Code.tsx';
import { Guard } from './Guard.tsx';

/** Parsing more Markdown than this would stall the page. */
const LONGEST_PARSED = 20_000;

/** Nothing in a log may lead anywhere or load anything, so links and images are left as their words. */
const INERT: Components = {
  a: ({ children }) => <span className="inert-link">{children}</span>,
  img: ({ alt }) => <span className="inert-link">{alt}</span>,
  pre: ({ node }) => {
    const [code] = node?.children ?? [];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
    return <Code text={text.trimEnd()} language={/language-(\S+)/.exec(String(code.properties.className))?.[1]} />;
  },
};

interface Parsed {
  value?: string;
  alt?: string;
  children?: Parsed[];
}

/** A reference such as `&#x202e;` becomes its character only in parsing. */
function cleanText(node: Parsed) {
  node.value &&= plain(node.value);
  node.alt &&= plain(node.alt);
  node.children?.forEach(cleanText);
}

export function Prose({ text }: { text: string }) {
  const unparsed = () => <Code text={plain(text)} />;
  if (text.length > LONGEST_PARSED) return unparsed();
  return (
    // Quotes or lists that nest thousands deep overflow the parser's stack.
    <Guard fallback={unparsed}>
      <div className="prose">
        <Markdown remarkPlugins={[remarkGfm, () => cleanText]} components={INERT}>
          {plain(text)}
        </Markdown>
      </div>
    </Guard>
  );
}
