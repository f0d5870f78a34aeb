import { useEffect } from "react";
import { api, call } from "../api/client";
import { everyPage } from "../api/pages";
import type { PermissionMode } from "../api/types";
import { useLoaded } from "../lib/useLoaded";
import { Field, Select } from "../ui/Field";
import { EFFORTS, type Effort, MODELS, PERMISSION_MODES } from "./choices";
import { useModeConfirmation } from "./useModeConfirmation";

export type AgentChoice = {
  model: string;
  effort: Effort;
  permission_mode: PermissionMode;
  profile_id?: string;
};

function loadProfiles() {
  return everyPage((cursor) => call(api.GET("/profiles", { params: { query: { cursor } } })));
}

type AgentFieldsProps = { choice: AgentChoice; onChange: (choice: AgentChoice) => void };

export function AgentFields({ choice, onChange }: AgentFieldsProps) {
  const { data: profiles = [], pending, error } = useLoaded("profiles", loadProfiles);
  const modes = useModeConfirmation((permission_mode) => onChange({ ...choice, permission_mode }));

  // The profile of the last session may have been deleted since.
  const isListed = profiles.some(({ id }) => id === choice.profile_id);
  const isGone = choice.profile_id !== undefined && !pending && !error && !isListed;
  useEffect(() => {
    if (isGone) onChange({ ...choice, profile_id: undefined });
  }, [isGone, choice, onChange]);

  return (
    <div className="agent-fields">
      <Field label="Model">
        {(control) => (
          <Select
            {...control}
            value={choice.model}
            onChange={({ target }) => onChange({ ...choice, model: target.value })}
          >
            {MODELS.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Effort">
        {(control) => (
          <Select
            {...control}
            value={choice.effort}
            onChange={({ target }) => onChange({ ...choice, effort: target.value as Effort })}
          >
            {EFFORTS.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Permissions">
        {(control) => (
          <Select
            {...control}
            value={choice.permission_mode}
            onChange={({ target }) => modes.choose(target.value as PermissionMode)}
          >
            {Object.entries(PERMISSION_MODES).map(([mode, { label }]) => (
              <option key={mode} value={mode}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {profiles.length > 0 && (
        <Field label="Profile">
          {(control) => (
            <Select
              {...control}
              value={choice.profile_id ?? ""}
              onChange={({ target }) =>
                onChange({ ...choice, profile_id: target.value || undefined })
              }
            >
              <option value="">Default</option>
              {profiles.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
      <p className="field-hint" aria-live="polite">
        {PERMISSION_MODES[choice.permission_mode].hint}
      </p>
      {modes.confirmation}
    </div>
  );
}
