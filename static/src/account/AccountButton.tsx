import "./AccountButton.css";
import { ChevronsUpDown } from "lucide-react";
import type { ComponentProps } from "react";
import { currentUser } from "./me";

export function AccountButton(props: ComponentProps<"button">) {
  const { name } = currentUser();
  return (
    <button type="button" className="account-button" aria-label={`Account: ${name}`} {...props}>
      <span className="avatar">{[...name][0]}</span>
      <span className="grow truncate">{name}</span>
      <ChevronsUpDown className="muted" />
    </button>
  );
}
