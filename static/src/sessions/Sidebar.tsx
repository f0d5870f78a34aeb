import "./Sidebar.css";
import { Plus, SquareTerminal } from "lucide-react";
import { AccountButton } from "../account/AccountButton";
import { canStartSessions } from "../account/me";
import { Link } from "../app/Link";
import { openStartDialog } from "../start/open";
import { Button, IconButton } from "../ui/Button";
import { Logo } from "../ui/Logo";
import { lazy } from "../ui/lazy";
import { SessionList } from "./SessionList";

const AccountMenu = lazy(() => import("../account/AccountMenu"), <AccountButton disabled />);

export function Sidebar({ hidden }: { hidden: boolean }) {
  return (
    <nav className="sidebar" aria-label="Sessions" data-hidden={hidden}>
      <div className="sidebar-head">
        <Link to="" className="brand">
          <Logo size={22} /> cterm
        </Link>
        {canStartSessions() && (
          <>
            <IconButton
              icon={SquareTerminal}
              label="New shell"
              onClick={() => openStartDialog("shell")}
            />
            <Button
              small
              icon={Plus}
              aria-label="New session"
              onClick={() => openStartDialog("claude")}
            >
              New
            </Button>
          </>
        )}
      </div>
      <SessionList />
      <div className="sidebar-foot">
        <AccountMenu />
      </div>
    </nav>
  );
}
