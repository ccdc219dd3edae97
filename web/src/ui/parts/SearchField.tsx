import { leaveField } from '../focus.ts';
import { Icon } from './Icon.tsx';

export function SearchField({
  icon = 'filter',
  label,
  value,
  onChange,
}: {
  icon?: string;
  label: string;
  value: string;
  onChange(text: string): void;
}) {
  return (
    <label className="field">
      <Icon name={icon} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        // Escape empties the field, and then hands the keys back to the deck.
        onKeyDown={(event) => event.key === 'Escape' && !value && leaveField(event.currentTarget)}
      />
    </label>
  );
}
