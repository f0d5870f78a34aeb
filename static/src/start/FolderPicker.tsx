import { CornerLeftUp, Folder, FolderPlus, History } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { currentUser } from "../account/me";
import { api, call } from "../api/client";
import { baseName, joinPath, withTilde } from "../lib/paths";
import { useAction } from "../lib/useAction";
import { useLoaded } from "../lib/useLoaded";
import { Button, IconButton } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Field, Input } from "../ui/Field";

type FolderPickerProps = { value: string; recent: string[]; onChange: (path: string) => void };

/** While a path is typed, its last part narrows the folders of the part before. */
function splitTyped(path: string): { listed: string; start: string } {
  const end = path.lastIndexOf("/") + 1;
  if (end === 0) return { listed: "~", start: path === "~" ? "" : path };
  return { listed: path.slice(0, end), start: path.slice(end) };
}

export function FolderPicker({ value, recent, onChange }: FolderPickerProps) {
  const [typing, setTyping] = useState(false);
  const [naming, setNaming] = useState(false);
  const { listed, start } = typing ? splitTyped(value) : { listed: value, start: "" };
  const { data, error, pending } = useLoaded(listed, () =>
    call(api.GET("/folders", { params: { query: { path: listed } } })),
  );
  const names = data?.folders.filter((name) => name.toLowerCase().startsWith(start.toLowerCase()));

  function pick(path: string) {
    setTyping(false);
    setNaming(false);
    onChange(withTilde(path, currentUser().home));
  }

  function type(path: string) {
    setTyping(true);
    onChange(path);
  }

  return (
    <div className="folder-picker">
      <Field label="Folder">
        {(control) => (
          <div className="row">
            <Input
              {...control}
              required
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              value={value}
              onChange={(event) => type(event.target.value)}
            />
            <IconButton
              icon={CornerLeftUp}
              label="Up one folder"
              disabled={!data?.parent}
              onClick={() => data?.parent && pick(start ? data.path : data.parent)}
            />
            <IconButton
              icon={FolderPlus}
              label="New folder"
              disabled={!data}
              aria-pressed={naming}
              onClick={() => setNaming(!naming)}
            />
          </div>
        )}
      </Field>
      {naming && data && <NewFolder parent={data.path} onMade={pick} />}
      <ul className="folder-list plain-list" aria-label="Folders inside" aria-busy={pending}>
        {data &&
          names?.map((name) => (
            <li key={name}>
              <button type="button" onClick={() => pick(joinPath(data.path, name))}>
                <Folder />
                <span className="truncate">{name}</span>
              </button>
            </li>
          ))}
        {error && <li className="folder-list-note">{error}</li>}
        {names?.length === 0 && (
          <li className="folder-list-note">
            {start ? "No folder here starts like that" : "No folders inside"}
          </li>
        )}
        {data?.truncated && <li className="folder-list-note">There are more. Type the path.</li>}
      </ul>
      {recent.length > 0 && (
        <fieldset className="recent-folders" aria-label="Recent folders">
          {recent.map((path) => (
            <Button
              key={path}
              small
              tone="quiet"
              icon={History}
              title={path}
              aria-pressed={path === value}
              onClick={() => pick(path)}
            >
              <span className="truncate">{baseName(path)}</span>
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}

function NewFolder({ parent, onMade }: { parent: string; onMade: (path: string) => void }) {
  const [name, setName] = useState("");
  const make = useAction(async () => {
    const body = { path: joinPath(parent, name.trim()) };
    onMade((await call(api.POST("/folders", { body }))).path);
  });

  // Enter would otherwise start the session.
  function makeOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (name.trim()) make.run();
  }

  return (
    <>
      <div className="row">
        <Input
          autoFocus
          aria-label="Name of the new folder"
          placeholder="Name of the new folder"
          autoCapitalize="none"
          value={name}
          onChange={(event) => setName(event.target.value)}
          onKeyDown={makeOnEnter}
        />
        <Button disabled={!name.trim() || make.pending} onClick={() => make.run()}>
          Create
        </Button>
      </div>
      <ErrorNote error={make.error} />
    </>
  );
}
