import "./SetupPanel.css";
import type { ReactNode } from "react";
import { api, call, inSession } from "../api/client";
import type { Schemas, Session } from "../api/types";
import { useLoaded } from "../lib/useLoaded";
import { ErrorNote } from "../ui/Callout";
import { Loading } from "../ui/Spinner";
import { PanelFrame } from "./PanelFrame";

const SETTINGS_OPTION = "--settings=";

function Setting({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Masked({ names, joiner }: { names: string[]; joiner: string }) {
  return names.length > 0 && <pre>{names.map((name) => `${name}${joiner}••••`).join("\n")}</pre>;
}

function CommandLine({ words }: { words: string[] }) {
  const settings = words.find((word) => word.startsWith(SETTINGS_OPTION));
  const shown = words.map((word) => (word === settings ? `${SETTINGS_OPTION}…` : word));
  return (
    <>
      <pre>{shown.join("\n  ")}</pre>
      {settings && (
        <details>
          <summary>The settings that cterm adds</summary>
          <pre>{JSON.stringify(JSON.parse(settings.slice(SETTINGS_OPTION.length)), null, 2)}</pre>
        </details>
      )}
    </>
  );
}

function Server({ server }: { server: Schemas["McpServer"] }) {
  return (
    <li>
      {server.name} <span className="muted">· {server.scope}</span>
      <pre>{server.url ?? server.command?.join(" ")}</pre>
      <Masked names={server.variables} joiner="=" />
      <Masked names={server.headers} joiner=": " />
    </li>
  );
}

function Settings({ setup }: { setup: Schemas["Setup"] }) {
  const { command, version, account, folder, config, profile, mcp_servers } = setup;
  return (
    <dl className="setup">
      <Setting name="Claude Code">{version ?? "Its version shows once it has started"}</Setting>
      <Setting name="Unix account">{account}</Setting>
      <Setting name="Folder">{folder}</Setting>
      <Setting name="Configuration folder">{config}</Setting>
      <Setting name="Profile">
        {profile?.name ?? "Default: the account’s own login"}
        <Masked names={profile?.variables ?? []} joiner="=" />
      </Setting>
      <Setting name="Command line">
        <CommandLine words={command} />
      </Setting>
      <Setting name="MCP servers">
        <ul className="plain-list">
          {mcp_servers.map((server) => (
            <Server key={server.name} server={server} />
          ))}
        </ul>
        <p className="muted">
          {mcp_servers.length === 0 && "None in the configuration files. "}
          /mcp in the terminal shows which are connected, with those of plugins.
        </p>
      </Setting>
    </dl>
  );
}

export default function SetupPanel({ session }: { session: Session }) {
  const { data, error } = useLoaded(`${session.starts} ${session.stats?.model_name}`, () =>
    call(api.GET("/sessions/{session}/setup", inSession(session.id))),
  );
  return (
    <PanelFrame session={session} title="Setup">
      <ErrorNote error={error} />
      {data ? <Settings setup={data} /> : !error && <Loading />}
    </PanelFrame>
  );
}
