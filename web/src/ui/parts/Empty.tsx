import type { ReactNode } from 'react';
import { Icon } from './Icon.tsx';

export function Empty({ icon, title, children }: { icon?: string; title?: string; children?: ReactNode }) {
  return (
    <div className="empty">
      {icon && <Icon name={icon} />}
      {title && <strong>{title}</strong>}
      {children && <p>{children}</p>}
    </div>
  );
}
