import { useEffect, useState } from 'react';
import { host } from '../../state/host.ts';
import { tellFailure } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { IconButton } from './Icon.tsx';

const COPIED_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () => host.copy(text).then(() => setCopied(true), tellFailure);
  return (
    <>
      <IconButton icon={copied ? 'check' : 'copy'} label={label} onClick={copy} />
      <span className="for-readers" aria-live="polite">
        {copied && t.answer.copied}
      </span>
    </>
  );
}
