// The tabs of a system step.
import { structuredPatch } from "diff";
import { useMemo } from "react";
import type { Schemas } from "../api/types";
import { Diff } from "../text/Diff";
import { Callout } from "../ui/Callout";
import { Disclosure, Json, type TabProps, Text, WithRecords } from "./panes";

type Tool = Schemas["SystemPrompt"]["tools"][number];

export function SystemPrompt({ step }: TabProps) {
  return (
    <WithRecords step={step}>{({ prompt }) => <Text text={prompt?.text ?? ""} />}</WithRecords>
  );
}

export function ToolCatalogue({ step }: TabProps) {
  return (
    <WithRecords step={step}>
      {({ prompt }) => (
        <div>
          {prompt?.tools.map(({ name, description, input_schema }) => (
            <Disclosure
              key={name}
              title={
                <>
                  <b>{name}</b> <span className="muted">{description.split("\n", 1)[0]}</span>
                </>
              }
            >
              <Text text={description} />
              <Json value={input_schema} />
            </Disclosure>
          ))}
        </div>
      )}
    </WithRecords>
  );
}

function toolText(tool?: Tool): string {
  return tool ? `${tool.description}\n${JSON.stringify(tool.input_schema ?? {}, null, 2)}\n` : "";
}

function Change({ before, after }: { before: string; after: string }) {
  const hunks = useMemo(
    () =>
      structuredPatch("", "", before, after, "", "", { context: 2 }).hunks.map((hunk) => ({
        old_start: hunk.oldStart,
        new_start: hunk.newStart,
        lines: hunk.lines,
      })),
    [before, after],
  );
  return <Diff hunks={hunks} />;
}

function ToolChanges({ before, after }: { before: Tool[]; after: Tool[] }) {
  const names = [...new Set([...before, ...after].map(({ name }) => name))];
  const textIn = (tools: Tool[], name: string) =>
    toolText(tools.find((tool) => tool.name === name));
  const changes = names
    .map((name) => ({ name, was: textIn(before, name), is: textIn(after, name) }))
    .filter(({ was, is }) => was !== is);
  if (changes.length === 0) return <p className="muted">No tool changed.</p>;

  return (
    <div>
      {changes.map(({ name, was, is }) => (
        <Disclosure
          key={name}
          title={`${name}: ${was && is ? "changed" : is ? "added" : "removed"}`}
        >
          <Change before={was} after={is} />
        </Disclosure>
      ))}
    </div>
  );
}

export function PromptChanges({ step }: TabProps) {
  return (
    <WithRecords step={step}>
      {({ prompt, previous }) =>
        prompt && previous ? (
          <>
            <h3>System prompt</h3>
            {prompt.text === previous.text ? (
              <p className="muted">The text is the same.</p>
            ) : (
              <Change before={previous.text} after={prompt.text} />
            )}
            <h3>Tools</h3>
            <ToolChanges before={previous.tools} after={prompt.tools} />
          </>
        ) : (
          <Callout>This is the conversation’s first system prompt.</Callout>
        )
      }
    </WithRecords>
  );
}
