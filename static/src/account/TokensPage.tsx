import "./TokensPage.css";
import { useState } from "react";
import { api, call } from "../api/client";
import { everyPage } from "../api/pages";
import type { Schemas } from "../api/types";
import { ViewHead } from "../app/ViewHead";
import { formatDate } from "../lib/format";
import { useAction } from "../lib/useAction";
import { useLoaded } from "../lib/useLoaded";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Confirm } from "../ui/Dialog";
import { Form, Input } from "../ui/Field";

type Token = Schemas["Token"];

function loadTokens() {
  return everyPage((cursor) => call(api.GET("/tokens", { params: { query: { cursor } } })));
}

export default function TokensPage() {
  const [changes, setChanges] = useState(0);
  const [name, setName] = useState("");
  const [made, setMade] = useState<Token>();
  const tokens = useLoaded(String(changes), loadTokens);

  const create = useAction(async () => {
    setMade(await call(api.POST("/tokens", { body: { name: name.trim() } })));
    setName("");
    setChanges((count) => count + 1);
  });
  const revoke = useAction(async (token: string) => {
    await call(api.DELETE("/tokens/{token}", { params: { path: { token } } }));
    if (made?.id === token) setMade(undefined);
    setChanges((count) => count + 1);
  });

  return (
    <>
      <ViewHead>
        <h1>API tokens</h1>
      </ViewHead>
      <div className="tokens-page">
        <div className="stack">
          <p className="muted">
            A token lets a script do all that you can, except manage tokens. Send it as{" "}
            <code>Authorization: Bearer</code>.
          </p>
          <Form className="row" onSubmit={create.run}>
            <Input
              required
              aria-label="Token name"
              placeholder="What is it for?"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <Button type="submit" tone="primary" disabled={create.pending}>
              Create token
            </Button>
          </Form>
          <ErrorNote error={create.error ?? revoke.error ?? tokens.error} />
          {made?.token && <NewToken name={made.name} secret={made.token} />}
          {tokens.data?.length === 0 && <p className="muted">You have no tokens yet.</p>}
          <ul className="plain-list">
            {tokens.data?.map((token) => (
              <TokenRow key={token.id} token={token} onRevoke={() => revoke.run(token.id)} />
            ))}
          </ul>
        </div>
      </div>
    </>
  );
}

function NewToken({ name, secret }: { name: string; secret: string }) {
  return (
    <div className="new-token" role="status">
      <p>Copy the token for “{name}” now. It is not shown again.</p>
      <div className="row">
        <code className="grow">{secret}</code>
        <CopyButton text={secret} label="Copy token" />
      </div>
    </div>
  );
}

function TokenRow({ token, onRevoke }: { token: Token; onRevoke: () => void }) {
  const [confirming, setConfirming] = useState(false);
  const used = token.used_at ? `Last used ${formatDate(token.used_at)}` : "Never used";
  return (
    <li className="token-row">
      <div className="grow">
        <p className="truncate">{token.name}</p>
        <p className="field-hint">
          Created {formatDate(token.created_at)} · {used}
        </p>
      </div>
      <Button small onClick={() => setConfirming(true)}>
        Revoke
      </Button>
      {confirming && (
        <Confirm
          title={`Revoke “${token.name}”?`}
          action="Revoke"
          onConfirm={onRevoke}
          onClose={() => setConfirming(false)}
        >
          Whatever uses this token stops working at once.
        </Confirm>
      )}
    </li>
  );
}
