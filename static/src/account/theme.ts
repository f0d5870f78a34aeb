import { onStoredChange, readStored, useStored } from "../lib/stored";

export type Theme = "system" | "light" | "dark";

export function useTheme() {
  const [theme = "system", setTheme] = useStored<Theme>("theme");
  return [theme, setTheme] as const;
}

export function followTheme() {
  const { dataset } = document.documentElement;
  const apply = () => {
    const theme = readStored<Theme>("theme") ?? "system";
    if (dataset.theme !== theme) dataset.theme = theme;
  };
  apply();
  onStoredChange(apply);
}
