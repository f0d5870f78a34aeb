import "./MemoryPanel.css";
import { FileText } from "lucide-react";
import { currentUser } from "../account/me";
import { api, call, inSession } from "../api/client";
import type { Session } from "../api/types";
import { Link } from "../app/Link";
import { sessionPath, useLocation } from "../app/route";
import { baseName, withTilde } from "../lib/paths";
import { useLoaded } from "../lib/useLoaded";
import { EntryList } from "./entries";
import { MemoryEditor } from "./MemoryEditor";
import { PanelFrame } from "./PanelFrame";

const SCOPES = {
  managed: "Organisation",
  user: "Yours, everywhere",
  project: "Project",
  local: "Yours, here",
  auto: "Claude’s notes",
  other: "Other",
};

export default function MemoryPanel({ session }: { session: Session }) {
  const openPath = useLocation(({ query }) => query.get("file"));
  // Claude loads and writes such files as it starts and works.
  const { data, error } = useLoaded(session.status, () =>
    call(api.GET("/sessions/{session}/memory", inSession(session.id))),
  );
  const open = data?.files.find(({ path }) => path === openPath);
  return (
    <PanelFrame session={session} title="Memory">
      {open ? (
        <MemoryEditor key={open.path} session={session} file={open} />
      ) : (
        <EntryList
          list={{ rows: data?.files, error }}
          empty="Claude has loaded no instructions. Send /init to have it write a CLAUDE.md."
        >
          {({ path, scope }) => (
            <li key={path} className="entry">
              <Link
                to={`${sessionPath(session.id, "memory")}?${new URLSearchParams({ file: path })}`}
                title={path}
              >
                <FileText className="muted" />
                <span className="grow">
                  <span className="entry-title truncate">{baseName(path)}</span>
                  <span className="entry-detail truncate">
                    {withTilde(path, currentUser().home)}
                  </span>
                </span>
                <span className="entry-aside">{SCOPES[scope]}</span>
              </Link>
            </li>
          )}
        </EntryList>
      )}
    </PanelFrame>
  );
}
