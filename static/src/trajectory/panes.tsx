// What the tabs of a step's details are made of.
import { type ReactNode, useMemo, useState } from "react";
import { api, call } from "../api/client";
import type { Schemas } from "../api/types";
import { useLoaded } from "../lib/useLoaded";
import { Code } from "../text/Code";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Loading } from "../ui/Spinner";
import type { Step } from "./steps";

/** A browser needs seconds to lay out megabytes of text. */
const SHOWN_CHARS = 200_000;

export type TabProps = { step: Step };

type LoadedProps<Data> = TabProps & {
  load: () => Promise<Data>;
  children: (data: Data) => ReactNode;
};

/** Loads again when the step gets its result, or another block. */
export function Loaded<Data>({ step, load, children }: LoadedProps<Data>) {
  const { data, error } = useLoaded(`${step.id}/${step.duration_ms}`, load);
  if (error) return <ErrorNote error={error} />;
  return data === undefined ? <Loading /> : children(data);
}

type RecordsProps = TabProps & { children: (records: Schemas["StepRecords"]) => ReactNode };

export function WithRecords({ step, children }: RecordsProps) {
  const load = () =>
    call(api.GET("/steps/{step}/records", { params: { path: { step: step.id } } }));
  return (
    <Loaded step={step} load={load}>
      {children}
    </Loaded>
  );
}

export function Text({ text, language }: { text: string; language?: string }) {
  const [whole, setWhole] = useState(false);
  const isCut = !whole && text.length > SHOWN_CHARS;
  return (
    <>
      <Code text={isCut ? text.slice(0, SHOWN_CHARS) : text} language={language} wrap />
      {isCut && (
        <Button small onClick={() => setWhole(true)}>
          Show all {text.length.toLocaleString()} characters
        </Button>
      )}
    </>
  );
}

export function Json({ value }: { value: unknown }) {
  const text = useMemo(() => JSON.stringify(value ?? null, null, 2), [value]);
  return <Text text={text} language="json" />;
}

/** Its content is drawn only once it is opened. */
export function Disclosure({ title, children }: { title: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="step-fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="truncate">{title}</summary>
      {open && children}
    </details>
  );
}
