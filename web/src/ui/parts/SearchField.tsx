import { Icon } from './Icon.tsx';

export function SearchField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(text: string): void;
}) {
  return (
    <label className="field">
      <Icon name="filter" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        // Escape empties the field, and then hands the keys back to the deck.
        onKeyDown={(event) => event.key === 'Escape' && !value && event.currentTarget.blur()}
      />
    </label>
  );
}
