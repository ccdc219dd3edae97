import type { ComponentProps } from 'react';

/** A codicon, by its name in VS Code. */
export function Icon({ name, className = '' }: { name: string; className?: string }) {
  return <i className={`codicon codicon-${name} ${className}`} aria-hidden="true" />;
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: string;
  label: string;
  shortcut?: string;
}

export function IconButton({ icon, label, shortcut, className = '', ...button }: IconButtonProps) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button type="button" className={`tool ${className}`} aria-label={label} title={title} {...button}>
      <Icon name={icon} />
    </button>
  );
}
