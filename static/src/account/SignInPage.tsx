import "./SignInPage.css";
import { type ReactNode, useState } from "react";
import { api, call } from "../api/client";
import { Link } from "../app/Link";
import { navigate } from "../app/route";
import { useAction } from "../lib/useAction";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Field, Form, Input } from "../ui/Field";
import { Logo } from "../ui/Logo";
import { useAccount } from "./me";

const PASSWORD_CHARS_MIN = 8;

type Credentials = { name: string; password: string };

export function SignInPage() {
  async function signIn(body: Credentials) {
    useAccount.setState({ me: await call(api.POST("/sign-in", { body })) });
  }
  return (
    <Gate title="Sign in to cterm">
      <CredentialsForm action="Sign in" onSubmit={signIn} />
      <p className="gate-note">
        First time here? Open the link that <code>cterm up</code> printed.
      </p>
    </Gate>
  );
}

export function SetupPage() {
  const token = location.hash.slice(1);

  async function setUp(credentials: Credentials) {
    const me = await call(api.POST("/setup", { body: { token, ...credentials } }));
    useAccount.setState({ me });
    navigate("", { replace: true });
  }
  return (
    <Gate title="Welcome to cterm" lead="Make the admin account for this server.">
      {token ? (
        <CredentialsForm action="Create account" isNew onSubmit={setUp} />
      ) : (
        <ErrorNote error="This link is incomplete. Open the whole link that “cterm up” printed." />
      )}
      <p className="gate-note">
        Already set up? <Link to="">Sign in</Link>
      </p>
    </Gate>
  );
}

function Gate({ title, lead, children }: { title: string; lead?: string; children: ReactNode }) {
  return (
    <main className="gate">
      <div className="stack">
        <header>
          <Logo size={40} />
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </header>
        {children}
      </div>
    </main>
  );
}

type CredentialsFormProps = {
  action: string;
  isNew?: boolean;
  onSubmit: (credentials: Credentials) => Promise<void>;
};

function CredentialsForm({ action, isNew, onSubmit }: CredentialsFormProps) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const submit = useAction(() => onSubmit({ name: name.trim(), password }));

  return (
    <Form className="stack" onSubmit={submit.run}>
      <Field label="Name">
        {(control) => (
          <Input
            {...control}
            required
            autoFocus
            autoComplete="username"
            autoCapitalize="none"
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
      </Field>
      <Field
        label="Password"
        hint={isNew ? `At least ${PASSWORD_CHARS_MIN} characters.` : undefined}
      >
        {(control) => (
          <Input
            {...control}
            required
            type="password"
            autoComplete={isNew ? "new-password" : "current-password"}
            minLength={isNew ? PASSWORD_CHARS_MIN : undefined}
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
        )}
      </Field>
      <ErrorNote error={submit.error} />
      <Button type="submit" tone="primary" disabled={submit.pending}>
        {action}
      </Button>
    </Form>
  );
}
