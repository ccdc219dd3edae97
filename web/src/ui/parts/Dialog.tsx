import { type ReactNode, useEffect, useRef } from 'react';
import { t } from '../../text/strings.ts';
import { IconButton } from './Icon.tsx';

interface DialogProps {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, className = '', onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.select();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} className={`floating ${className}`} aria-label={title} closedby="any" onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={t.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
