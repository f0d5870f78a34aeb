import type { ComponentType } from "react";
import { api, call } from "../api/client";
import { Markdown } from "../text/Markdown";
import { Callout } from "../ui/Callout";
import { Json, Loaded, type TabProps, Text, WithRecords } from "./panes";
import { RawRequest } from "./RawRequest";
import { formatStepTime, type Step } from "./steps";
import { PromptChanges, SystemPrompt, ToolCatalogue } from "./system";

type Tab = { name: string; View: ComponentType<TabProps> };

function Overview({ step }: TabProps) {
  const isTool = step.kind === "tool";
  const outcome = step.result === null && isTool ? "No result yet" : "Done";
  const facts = {
    Turn: step.turn,
    Time: new Date(step.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }),
    Outcome: step.failed ? "Failed" : isTool ? outcome : undefined,
    Duration: step.duration_ms === null ? undefined : `About ${formatStepTime(step.duration_ms)}`,
    "Input tokens": step.input_tokens?.toLocaleString(),
    "Output tokens": step.output_tokens?.toLocaleString(),
    [isTool ? "Arguments" : "Summary"]: step.summary,
    Result: step.result,
  };
  return (
    <dl className="step-facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Words({ step, text }: TabProps & { text: string }) {
  if (!text) return <Callout>This step has no text.</Callout>;
  return step.kind === "assistant" ? <Markdown text={text} /> : <Text text={text} />;
}

function RecordPreview({ step }: TabProps) {
  return (
    <WithRecords step={step}>{({ text = "" }) => <Words step={step} text={text} />}</WithRecords>
  );
}

function loadItem({ item_id }: Step) {
  return call(api.GET("/items/{item}", { params: { path: { item: item_id ?? "" } } }));
}

/** Someone who may not drive reads the step as the chat has it. */
function ItemPreview({ step }: TabProps) {
  return (
    <Loaded step={step} load={() => loadItem(step)}>
      {(item) => <Words step={step} text={item.kind === "tool" ? "" : item.text} />}
    </Loaded>
  );
}

function InputAndResult({ step }: TabProps) {
  return (
    <Loaded step={step} load={() => loadItem(step)}>
      {({ kind, data }) =>
        kind === "tool" && (
          <>
            <h3>Input</h3>
            <Json value={data.input} />
            <h3>Result</h3>
            {step.result === null ? (
              <Callout>The call has no result yet.</Callout>
            ) : (
              <Words step={step} text={data.output ?? step.result} />
            )}
          </>
        )
      }
    </Loaded>
  );
}

function RawRecords({ step }: TabProps) {
  return (
    <WithRecords step={step}>
      {({ records }) => <Json value={records.length === 1 ? records[0] : records} />}
    </WithRecords>
  );
}

export function tabsOf({ kind, item_id }: Step, drives: boolean): Tab[] {
  const isSystem = kind === "system";
  const tabs: (Tab & { when: boolean })[] = [
    { name: "Overview", View: Overview, when: true },
    { name: "Prompt", View: SystemPrompt, when: drives && isSystem },
    { name: "Tools", View: ToolCatalogue, when: drives && isSystem },
    { name: "Changes", View: PromptChanges, when: drives && isSystem },
    { name: "Preview", View: RecordPreview, when: drives && !isSystem },
    { name: "Preview", View: ItemPreview, when: !drives && kind !== "tool" && item_id !== null },
    { name: "Input and result", View: InputAndResult, when: kind === "tool" && item_id !== null },
    { name: "Raw record", View: RawRecords, when: drives },
    { name: "Raw request", View: RawRequest, when: drives && kind === "assistant" },
  ];
  return tabs.filter(({ when }) => when);
}
