import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Icon } from './Icon.tsx';

export interface MenuItem {
  key: string | number;
  label: ReactNode;
  /** Set for one of several choices. */
  checked?: boolean;
  /** Set for a switch. */
  on?: boolean;
  disabled?: boolean;
  choose(): void;
}

interface MenuProps {
  label: string;
  className?: string;
  /** The button's face. */
  children: ReactNode;
  /** Asked only while the menu is open. */
  items(): MenuItem[];
  onOpen?(): void;
}

const GAP = 4;

export function Menu({ label, className = 'tool', children, items, onOpen }: MenuProps) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!open || !menu.current || !button.current) return;
    placeBeside(menu.current, button.current.getBoundingClientRect());
    const chosen = menu.current.querySelector<HTMLElement>('[role=menuitemradio][aria-checked=true]');
    // With every item disabled, the menu itself must hear of Escape.
    (chosen ?? entriesOf(menu.current)[0] ?? menu.current).focus();
  }, [open]);

  const show = () => {
    onOpen?.();
    setOpen(true);
  };
  const close = () => {
    button.current?.focus();
    setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const entries = entriesOf(event.currentTarget);
    if (move) entries.at((entries.indexOf(event.target as HTMLElement) + move) % entries.length)?.focus();
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };

  return (
    <>
      <button
        ref={button}
        type="button"
        className={className}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onMouseDown={(event) => open && event.preventDefault()}
        onClick={open ? close : show}
      >
        {children}
      </button>
      {open && (
        <div
          ref={menu}
          popover="manual"
          className="menu floating"
          role="menu"
          tabIndex={-1}
          aria-label={label}
          onKeyDown={onKeyDown}
          onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || setOpen(false)}
        >
          {items().map(({ key, label, checked, on, disabled, choose }) => (
            <button
              key={key}
              type="button"
              {...roleOf(checked, on)}
              disabled={disabled}
              onClick={() => {
                close();
                choose();
              }}
            >
              {(checked ?? on) !== undefined && <Icon name={(checked ?? on) ? 'check' : 'blank'} />}
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

interface PickerProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  titleOf(option: T): string;
  /** Stands before an option's title. */
  glyphOf?(option: T): ReactNode;
  onPick(option: NoInfer<T>): void;
  className?: string;
}

/** Unlike a `select`, it leaves Space, the arrows and the letters to the deck. */
export function Picker<T>({ label, value, options, titleOf, glyphOf, onPick, className = 'picker' }: PickerProps<T>) {
  const items = () =>
    options.map((option, key) => ({
      key,
      label: (
        <>
          {glyphOf?.(option)}
          <span className="clip">{titleOf(option)}</span>
        </>
      ),
      checked: option === value,
      choose: () => onPick(option),
    }));
  return (
    <Menu label={`${label}: ${titleOf(value)}`} className={className} items={items}>
      {glyphOf?.(value)}
      <span className="clip">{titleOf(value)}</span>
      <Icon name="chevron-down" />
    </Menu>
  );
}

function roleOf(checked: boolean | undefined, on: boolean | undefined) {
  if (checked !== undefined) return { role: 'menuitemradio', 'aria-checked': checked };
  return on === undefined ? { role: 'menuitem' } : { role: 'menuitemcheckbox', 'aria-checked': on };
}

const entriesOf = (menu: HTMLElement) => [...menu.querySelectorAll<HTMLElement>('button:enabled')];

/** Below the button if it fits there, else wherever there is more room, and always inside the window. */
function placeBeside(menu: HTMLElement, button: DOMRect) {
  menu.showPopover();
  const [above, below] = [button.top - 2 * GAP, innerHeight - button.bottom - 2 * GAP];
  const downwards = menu.offsetHeight <= below || below > above;
  menu.style.maxHeight = `${downwards ? below : above}px`;
  menu.style.top = `${downwards ? button.bottom + GAP : button.top - GAP - menu.offsetHeight}px`;
  const left = button.left > innerWidth / 2 ? button.right - menu.offsetWidth : button.left;
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - GAP))}px`;
}
