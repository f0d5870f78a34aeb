import { Spinner } from "../../ui/Spinner";
import { FoldLine } from "../cards/FoldCard";
import { setFolds } from "../folds";
import type { Group } from "../rows";
import { viewOf } from "./registry";

export function GroupLine({ group: { key, members, open } }: { group: Group }) {
  const calls = members.map(({ data }) => data);
  const count = (wanted: string) => calls.filter(({ status }) => status === wanted).length;
  const { icon, group } = viewOf(calls[0]?.tool ?? "");
  // An open member would keep the group open.
  const toggle = () => setFolds(open ? [key, ...members.map(({ id }) => id)] : [key], !open);
  const result = (
    <>
      {count("running") > 0 && <Spinner />}
      {count("failed") > 0 && <span className="tone-bad">{count("failed")} failed</span>}{" "}
      {count("denied") > 0 && <span>{count("denied")} denied</span>}{" "}
      {count("stopped") > 0 && <span>{count("stopped")} stopped</span>}
    </>
  );
  return (
    <FoldLine
      icon={icon}
      verb={group?.(calls) ?? ""}
      result={result}
      open={open}
      onToggle={toggle}
    />
  );
}
