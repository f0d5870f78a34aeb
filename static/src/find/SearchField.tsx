import "../ui/Field.css";
import "./find.css";
import { Search } from "lucide-react";
import { type ComponentProps, useEffect, useEffectEvent, useState } from "react";

const QUERY_CHARS_MAX = 500;
const PAUSE_MS = 200;

type SearchFieldProps = ComponentProps<"input"> & {
  label: string;
  /** Called once the typing pauses. */
  onSearch: (query: string) => void;
};

export function SearchField({ label, onSearch, ...rest }: SearchFieldProps) {
  const [typed, setTyped] = useState<string>();
  const search = useEffectEvent(onSearch);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => search(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <span className="search-field">
      <Search />
      <input
        className="input"
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={QUERY_CHARS_MAX}
        autoCapitalize="none"
        spellCheck={false}
        value={typed ?? ""}
        onChange={({ target }) => setTyped(target.value)}
        {...rest}
      />
    </span>
  );
}
