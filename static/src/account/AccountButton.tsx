import "./AccountButton.css";
import { ChevronsUpDown } from "lucide-react";
import type { ComponentProps } from "react";
import { currentUser } from "./me";

export function AccountButton(props: ComponentProps<"button">) {
  const { name } = currentUser();
  return (
    <button type="button" className="account-button" {...props}>
      <span className="avatar" aria-hidden>
        {[...name][0]}
      </span>
      <span className="visually-hidden">Account:</span>
      <span className="grow truncate">{name}</span>
      <ChevronsUpDown className="muted" />
    </button>
  );
}
