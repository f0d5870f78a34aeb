import "./Callout.css";
import { CircleAlert, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type CalloutProps = {
  tone?: "plain" | "needs" | "bad";
  icon?: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
};

export function Callout({ tone = "plain", icon, action, children }: CalloutProps) {
  const Icon = icon ?? (tone === "plain" ? Info : CircleAlert);
  return (
    <div className="callout" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <p className="grow">{children}</p>
      {action}
    </div>
  );
}

export function ErrorNote({ error }: { error?: string }) {
  return error ? <Callout tone="bad">{error}</Callout> : null;
}
