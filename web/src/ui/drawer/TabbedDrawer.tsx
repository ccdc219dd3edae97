import './drawer.css';
import { type ReactNode, type Ref, useId } from 'react';
import { toggle } from '../../state/panels.ts';
import { useStore, WIDE } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Guard } from '../parts/Guard.tsx';
import { useMedia } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';

interface TabbedDrawerProps<Tab> {
  ref?: Ref<HTMLElement>;
  /** `face` takes the place of the bare name. */
  tabs: { tab: Tab; name: string; face?: ReactNode }[];
  current: Tab;
  onChoose(tab: Tab): void;
  tools?: ReactNode;
  /** The current tab's panel. */
  children: ReactNode;
}

export function TabbedDrawer<Tab extends string>({
  ref,
  tabs,
  current,
  onChoose,
  tools,
  children,
}: TabbedDrawerProps<Tab>) {
  const id = useId();
  const open = useStore((state) => state.drawerOpen);
  const beside = useMedia(WIDE);
  const crashed = (failure: string) => (
    <Empty icon="warning" title={t.opening.crashed}>
      {failure}
    </Empty>
  );
  return (
    <aside ref={ref} className="drawer" aria-label={t.drawer.name} data-open={open}>
      <div className="tab-bar">
        {/* The arrow keys belong to the deck, so each tab is a stop of the Tab key. */}
        <div role="tablist">
          {tabs.map(({ tab, name, face = name }) => (
            <button
              key={tab}
              id={id + tab}
              type="button"
              role="tab"
              aria-label={name}
              aria-selected={open && tab === current}
              onClick={() => onChoose(tab)}
            >
              {face}
            </button>
          ))}
        </div>
        {tools}
        <IconButton
          icon={open ? (beside ? 'chevron-right' : 'chevron-down') : 'chevron-up'}
          label={open ? t.drawer.collapse : t.drawer.expand}
          onClick={() => toggle('drawerOpen')}
        />
      </div>
      {open && (
        <div className="tab-panel" role="tabpanel" aria-labelledby={id + current}>
          <Guard key={current} fallback={crashed}>
            {children}
          </Guard>
        </div>
      )}
    </aside>
  );
}
