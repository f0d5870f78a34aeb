import type { PermissionMode } from "../api/types";

export const MODELS = [
  { value: "default", label: "Default" },
  { value: "fable", label: "Fable" },
  { value: "opus", label: "Opus" },
  { value: "sonnet", label: "Sonnet" },
  { value: "haiku", label: "Haiku" },
];

/** A model ignores a level that it does not have. */
export const EFFORTS = [
  { value: "default", label: "Default" },
  { value: "low", label: "Low" },
  { value: "medium", label: "Medium" },
  { value: "high", label: "High" },
  { value: "xhigh", label: "X-high" },
  { value: "max", label: "Max" },
] as const;

export type Effort = (typeof EFFORTS)[number]["value"];

type Mode = {
  label: string;
  hint: string;
  /** A mode with a warning is confirmed the first time that it is chosen. */
  warning?: string;
};

export const PERMISSION_MODES: Record<PermissionMode, Mode> = {
  default: { label: "Ask first", hint: "Claude asks before it edits files or runs commands." },
  acceptEdits: {
    label: "Accept edits",
    hint: "Claude edits files freely, and asks before most commands.",
  },
  plan: { label: "Plan", hint: "Claude only reads, and proposes a plan for you to approve." },
  auto: {
    label: "Auto",
    hint: "A safety check decides in your place.",
    warning:
      "Claude will edit files and run commands without asking whenever an automatic check finds them safe. The check can be wrong.",
  },
  dontAsk: { label: "Don’t ask", hint: "Whatever you have not already allowed is refused." },
  bypassPermissions: {
    label: "Bypass permissions",
    hint: "Claude does anything without asking.",
    warning:
      "Claude will run any command and change or delete any file that your account can, without asking. Use this only where nothing of value can be lost.",
  },
};
