import type { ComponentProps, MouseEvent } from "react";
import { navigate, urlOf } from "./route";

export function Link({ to, ...rest }: ComponentProps<"a"> & { to: string }) {
  function open(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={urlOf(to)} onClick={open} {...rest} />;
}
