import { ChevronLeft } from "lucide-react";
import { useState } from "react";
import { currentUser, userKey } from "../account/me";
import { api, call, hasStatus, inSession } from "../api/client";
import type { Schemas, Session } from "../api/types";
import { navigateUp, sessionPath } from "../app/route";
import { withTilde } from "../lib/paths";
import { useStored } from "../lib/stored";
import { useAction } from "../lib/useAction";
import { useLoaded } from "../lib/useLoaded";
import { Button, IconButton } from "../ui/Button";
import { Callout, ErrorNote } from "../ui/Callout";
import { Loading } from "../ui/Spinner";
import { withEndingsOf } from "./lineEndings";

type EditorProps = { session: Session; file: Schemas["MemoryFile"] };
type Text = Schemas["MemoryText"];

function loadText(session: Session, path: string) {
  const params = { path: { session: session.id }, query: { path } };
  return call(api.GET("/sessions/{session}/memory/file", { params }));
}

export function MemoryEditor({ session, file }: EditorProps) {
  const { data, error } = useLoaded(file.path, () => loadText(session, file.path));
  return (
    <div className="memory-editor">
      <div className="row">
        <IconButton
          small
          icon={ChevronLeft}
          label="All memory files"
          onClick={() => navigateUp(sessionPath(session.id, "memory"))}
        />
        <span className="truncate" title={file.path}>
          {withTilde(file.path, currentUser().home)}
        </span>
      </div>
      <ErrorNote error={error} />
      {data ? <TextForm session={session} file={file} loaded={data} /> : !error && <Loading />}
    </div>
  );
}

function TextForm({ session, file, loaded }: EditorProps & { loaded: Text }) {
  const [onDisk, setOnDisk] = useState(loaded);
  // It keeps the version that it began from, and outlasts a reload.
  const [draft, setDraft] = useStored<Text | undefined>(userKey(`memory:${file.path}`));
  const [typed, setTyped] = useState(draft?.text ?? loaded.text);
  const isOutdated = draft !== undefined && draft.version !== onDisk.version;

  function edit(text: string) {
    setTyped(text);
    setDraft({ ...(draft ?? onDisk), text });
  }

  function show(text: Text) {
    setOnDisk(text);
    setTyped(text.text);
    setDraft(undefined);
  }

  const save = useAction(async () => {
    const body = { ...onDisk, text: withEndingsOf(onDisk.text, typed) };
    const options = { ...inSession(session.id), body };
    try {
      show(await call(api.PUT("/sessions/{session}/memory/file", options)));
    } catch (failure) {
      if (!hasStatus(failure, 409)) throw failure;
      setOnDisk(await loadText(session, file.path));
    }
  });

  return (
    <>
      <textarea
        className="input"
        aria-label="Text of the file"
        spellCheck={false}
        readOnly={!file.writable || save.pending}
        value={typed}
        onChange={({ target }) => edit(target.value)}
      />
      {isOutdated && (
        <>
          <Callout tone="needs">
            The file changed while you were editing. It now reads as below, and your text is not
            saved.
          </Callout>
          <textarea className="input" aria-label="Text on disk" readOnly value={onDisk.text} />
        </>
      )}
      <ErrorNote error={save.error} />
      <div className="row">
        <p className="grow muted">
          {file.writable
            ? !isOutdated && "Claude reads it again after a clear, a compaction or a resume."
            : "Your account may not change this file."}
        </p>
        {draft && (
          <Button small onClick={() => show(onDisk)}>
            Discard
          </Button>
        )}
        {file.writable && (
          <Button small tone="primary" disabled={!draft || save.pending} onClick={() => save.run()}>
            {isOutdated ? "Replace it with mine" : "Save"}
          </Button>
        )}
      </div>
    </>
  );
}
