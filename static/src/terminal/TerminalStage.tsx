import "./TerminalView.css";
import type { ReactNode, Ref } from "react";
import { ErrorNote } from "../ui/Callout";
import { Spinner } from "../ui/Spinner";

type StageProps = {
  frame: Ref<HTMLDivElement>;
  live: boolean;
  error?: string;
  children?: ReactNode;
};

/** The frame that a screen is opened in, and how its connection stands. */
export function TerminalStage({ frame, live, error, children }: StageProps) {
  return (
    <>
      <ErrorNote error={error} />
      <div className="terminal-stage">
        <div ref={frame} className="terminal-frame" />
        {!live && !error && (
          <p className="terminal-wait" role="status">
            <Spinner /> Connecting…
          </p>
        )}
        {children}
      </div>
    </>
  );
}
