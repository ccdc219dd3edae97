import { Picker } from '../parts/Menu.tsx';
import { SearchField } from '../parts/SearchField.tsx';

interface FilterBarProps<Kind extends string> {
  words: { search: string; kind: string; kinds: Record<Kind, string> };
  filter: { kind: Kind; query: string };
  onChange(filter: { kind: Kind; query: string }): void;
  /** There is only one kind to show. */
  textOnly?: boolean;
}

export function FilterBar<Kind extends string>({ words, filter, onChange, textOnly }: FilterBarProps<Kind>) {
  return (
    <div className="filter-bar">
      <SearchField label={words.search} value={filter.query} onChange={(query) => onChange({ ...filter, query })} />
      {!textOnly && (
        <Picker
          label={words.kind}
          value={filter.kind}
          options={Object.keys(words.kinds) as Kind[]}
          titleOf={(kind) => words.kinds[kind]}
          onPick={(kind) => onChange({ ...filter, kind })}
        />
      )}
    </div>
  );
}
