import "./entries.css";
import type { ReactNode } from "react";
import type { Session } from "../api/types";
import { Link } from "../app/Link";
import { sessionPath, useLocation } from "../app/route";
import { useAction } from "../lib/useAction";
import { useIsPhone } from "../lib/viewport";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Loading } from "../ui/Spinner";
import type { LiveList } from "./useLiveList";

/** The address of an item's card. The open panel stays, unless it covers the chat. */
function useItemPath(session: Session, item: string): string {
  const { route, query } = useLocation();
  const phone = useIsPhone();
  const panel = !phone && route.view === "session" ? route.panel : undefined;
  const tab = panel && query.get("tab");
  return `${sessionPath(session.id, panel)}?${new URLSearchParams(tab ? { tab, item } : { item })}`;
}

type EntryProps = {
  session: Session;
  /** Whose card the entry jumps to. */
  item: string;
  icon: ReactNode;
  title: string;
  detail?: ReactNode;
  aside?: ReactNode;
  action?: ReactNode;
};

export function Entry({ session, item, icon, title, detail, aside, action }: EntryProps) {
  return (
    <li className="entry">
      <Link to={useItemPath(session, item)} title={title}>
        <span className="entry-icon">{icon}</span>
        <span className="grow">
          <span className="entry-title truncate">{title}</span>
          {detail && <span className="entry-detail truncate">{detail}</span>}
        </span>
        {aside && <span className="entry-aside">{aside}</span>}
      </Link>
      {action}
    </li>
  );
}

type EntryListProps<Row> = {
  list: LiveList<Row>;
  empty: string;
  children: (row: Row) => ReactNode;
};

export function EntryList<Row>({ list, empty, children }: EntryListProps<Row>) {
  const more = useAction(async () => list.loadMore?.());
  if (list.error) return <ErrorNote error={list.error} />;
  if (!list.rows) return <Loading />;
  if (list.rows.length === 0) return <p className="entries-empty">{empty}</p>;
  return (
    <>
      <ul className="plain-list entries">{list.rows.map(children)}</ul>
      <ErrorNote error={more.error} />
      {list.loadMore && (
        <Button small tone="quiet" disabled={more.pending} onClick={() => more.run()}>
          Show more
        </Button>
      )}
    </>
  );
}
