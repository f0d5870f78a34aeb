import { useMemo } from "react";
import { api, call } from "../api/client";
import { retryWhileBusy } from "../api/retry";
import { plural } from "../lib/format";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Disclosure, Json, Loaded, type TabProps } from "./panes";

export function RawRequest({ step }: TabProps) {
  const load = () =>
    call(api.GET("/steps/{step}/request", { params: { path: { step: step.id } } }));
  return (
    <Loaded step={step} load={() => retryWhileBusy(load)}>
      {({ request, response, missing }) => (
        <>
          {missing > 0 && (
            <Callout>The transcript lacks {plural(missing, "part")} of this request.</Callout>
          )}
          {request ? (
            <Request request={request} />
          ) : (
            <Callout>The transcript does not record this response’s request.</Callout>
          )}
          <h3>Response</h3>
          <Json value={response} />
        </>
      )}
    </Loaded>
  );
}

function Request({ request }: { request: Record<string, unknown> }) {
  const { system, tools, messages, ...parameters } = request;
  const text = useMemo(() => JSON.stringify(request, null, 2), [request]);
  const list = Array.isArray(messages) ? messages : [];
  const parts = {
    Parameters: parameters,
    System: system,
    [plural(Array.isArray(tools) ? tools.length : 0, "tool")]: tools,
    [plural(list.length, "message")]: messages,
    "The last message": list.at(-1),
  };
  return (
    <>
      <div className="row">
        <h3 className="grow">Request</h3>
        <CopyButton text={text} label="Copy the request" />
      </div>
      <div>
        {Object.entries(parts).map(([title, value]) => (
          <Disclosure key={title} title={title}>
            <Json value={value} />
          </Disclosure>
        ))}
      </div>
    </>
  );
}
