import { userKey } from "../account/me";
import { api, call } from "../api/client";
import type { Session } from "../api/types";
import { navigate, sessionPath } from "../app/route";
import { readStored, writeStored } from "../lib/stored";
import { newUuid } from "../lib/uuid";
import { keepSessions } from "../sessions/store";
import { toastFailure } from "../ui/Toasts";
import type { AgentChoice } from "./AgentFields";
import { noteStart } from "./open";

const FIRST_CHOICE: AgentChoice = {
  model: "default",
  effort: "default",
  permission_mode: "default",
};

const choiceKey = () => userKey("last-choice");

export function lastChoice(): AgentChoice {
  return readStored<AgentChoice>(choiceKey()) ?? FIRST_CHOICE;
}

/** Bypassing permissions is chosen for each session, and never inherited. */
export function rememberChoice(choice: AgentChoice) {
  const bypasses = choice.permission_mode === "bypassPermissions";
  writeStored(choiceKey(), bypasses ? { ...choice, permission_mode: "default" } : choice);
}

export function showStarted(session: Session, { replace = false } = {}) {
  keepSessions([session]);
  noteStart(session.id);
  navigate(sessionPath(session.id), { replace });
}

let isStarting = false;

/** Starts Claude on the last choices, with no dialog. */
export async function startAtOnce(folder: string) {
  if (isStarting) return;
  isStarting = true;
  const body = { kind: "claude" as const, folder, ...lastChoice() };
  const headers = { "Idempotency-Key": newUuid() };
  await call(api.POST("/sessions", { body, headers })).then(
    showStarted,
    toastFailure("Not started"),
  );
  isStarting = false;
}
