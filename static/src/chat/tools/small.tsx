// Tools whose card is their input's fields and their output, under a line of their own.
import {
  AlarmClock,
  AppWindow,
  Bell,
  Bug,
  CalendarClock,
  CalendarX,
  CircleStop,
  ClipboardList,
  Cloud,
  FolderKanban,
  GitBranch,
  Globe,
  type LucideIcon,
  MessageCircleQuestionMark,
  Plug,
  Send,
  Sparkles,
  Target,
  TextQuote,
  UserRound,
  Users,
  Workflow,
} from "lucide-react";
import { formatDuration, plural } from "../../lib/format";
import { relativeTo } from "../../lib/paths";
import { Code } from "../../text/Code";
import { listAt, numberAt, textAt } from "../untrusted";
import { generalView } from "./general";
import { Entries, Fields, Output, Prose, Refusal, WebLink } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

/** The target is the first of `fields` that the input has, or else the result. */
function small(icon: LucideIcon, verb: string, fields: string[], rest?: Partial<ToolView>) {
  const view: ToolView = {
    icon,
    verb: () => verb,
    target(call, folder) {
      const texts = fields.map((field) => inputText(call, field) || textAt(call.result, field));
      return relativeTo(folder, texts.find(Boolean) ?? "");
    },
    wish: generalView.wish,
    Body: generalView.Body,
  };
  return { ...view, ...rest };
}

function resultField(field: string): Partial<ToolView> {
  return { result: ({ result }) => textAt(result, field) };
}

/** For a call whose input is a list. The line shows the `title` of its first entry. */
function listing(field: string, noun: string, title: string): Partial<ToolView> {
  return {
    target: ({ input }) => textAt(listAt(input, field)[0], title),
    result: ({ input }) => plural(listAt(input, field).length, noun),
  };
}

function Findings({ call }: { call: Call }) {
  const placeOf = (one: unknown) => [textAt(one, "file"), textAt(one, "line")].filter(Boolean);
  return (
    <>
      <Entries of={listAt(call.input, "findings")}>
        {(one) => (
          <>
            <code>{placeOf(one).join(":")}</code> {textAt(one, "summary")}
            <p className="muted">{textAt(one, "failure_scenario")}</p>
          </>
        )}
      </Entries>
      <Refusal call={call} />
    </>
  );
}

/** A subagent with no name is addressed by its id, which tells a reader nothing. */
function recipientOf(call: Call): string {
  return inputText(call, "to").replace(/^a[0-9a-f]{16}$/, "a subagent");
}

function Message({ call }: { call: Call }) {
  const message = inputText(call, "message");
  return (
    <>
      {message ? <Prose text={message} /> : <Fields call={call} />}
      {call.result ? <Prose text={textAt(call.result, "message")} /> : <Output call={call} />}
    </>
  );
}

function Script({ call }: { call: Call }) {
  const script = inputText(call, "script");
  return (
    <>
      <Fields call={call} except={["script"]} />
      {script && <Code text={script} language="javascript" wrap />}
      <Output call={call} />
    </>
  );
}

function Published({ call }: { call: Call }) {
  const url = textAt(call.result, "url");
  return (
    <>
      <Fields call={call} />
      {url && (
        <p className="card-text">
          <WebLink url={url} />
        </p>
      )}
      <Output call={call} />
    </>
  );
}

function wakeup({ input, result }: Call): string {
  const seconds = numberAt(result, "clampedDelaySeconds") ?? numberAt(input, "delaySeconds");
  return input.stop === true || !seconds ? "stopped" : `in ${formatDuration(seconds * 1000)}`;
}

export const SMALL_VIEWS = {
  Skill: small(Sparkles, "Skill", [], {
    target: (call) => `${inputText(call, "skill")} ${inputText(call, "args")}`.trim(),
    wish: (call) => `use the skill ${inputText(call, "skill")}`,
    result: ({ result }) => (textAt(result, "status") === "forked" ? "ran" : "loaded"),
  }),
  ProposeSkills: small(Sparkles, "Propose skills", [], listing("proposals", "skill", "name")),
  ProposeGoal: small(Target, "Propose a goal", ["condition"]),
  ReportFindings: small(Bug, "Findings", [], {
    ...listing("findings", "finding", "summary"),
    Body: Findings,
  }),
  AskUserQuestion: small(MessageCircleQuestionMark, "Question", [], {
    target: ({ input }) => textAt(listAt(input, "questions")[0], "question"),
    Body: Output,
  }),
  EnterPlanMode: small(ClipboardList, "Enter plan mode", [], { wish: () => "enter plan mode" }),
  ExitPlanMode: small(ClipboardList, "Plan", ["plan"], {
    Body: ({ call }) => (
      <>
        <Prose text={inputText(call, "plan") || textAt(call.result, "plan")} />
        <Refusal call={call} />
      </>
    ),
  }),

  SendMessage: small(Send, "Message", [], {
    target: (call) =>
      `to ${recipientOf(call)}: ${inputText(call, "summary") || inputText(call, "message")}`,
    result: ({ result }) => (result?.success === false ? "not delivered" : "sent"),
    Body: Message,
  }),
  ListAgents: small(Users, "List agents", []),
  TaskStop: small(CircleStop, "Stop task", ["command", "task_id", "shell_id"]),
  TaskOutput: small(TextQuote, "Task output", ["task_id"]),
  Workflow: small(Workflow, "Workflow", ["title", "name", "workflowName", "scriptPath"], {
    wish: () => "run a workflow",
    result: ({ result }) => (textAt(result, "error") ? "not started" : "started"),
    Body: Script,
  }),

  EnterWorktree: small(GitBranch, "Enter worktree", ["name", "path", "worktreePath"], {
    ...resultField("worktreeBranch"),
    wish: () => "work in a git worktree",
  }),
  ExitWorktree: small(GitBranch, "Leave worktree", ["worktreeBranch", "worktreePath"], {
    wish: () => "leave its git worktree",
    result: (call) => (inputText(call, "action") === "remove" ? "removed" : "kept"),
  }),

  CronCreate: small(CalendarClock, "Schedule", ["prompt"], resultField("humanSchedule")),
  CronDelete: small(CalendarX, "Cancel schedule", ["id"]),
  CronList: small(CalendarClock, "List schedules", [], {
    result: ({ result }) => plural(listAt(result, "jobs").length, "job"),
  }),
  ScheduleWakeup: small(AlarmClock, "Wake up", ["reason", "prompt"], { result: wakeup }),
  RemoteTrigger: small(Cloud, "Remote trigger", ["action"], resultField("status")),
  PushNotification: small(Bell, "Notify", ["message"], {
    result: ({ result }) => (result?.pushSent || result?.localSent ? "sent" : "not sent"),
  }),
  ReadNotifications: small(Bell, "Read notifications", [], {
    result: ({ result }) => plural(listAt(result, "notifications").length, "notification"),
  }),

  ListMcpResourcesTool: small(Plug, "List resources", ["server"]),
  ReadMcpResourceTool: small(Plug, "Read resource", ["uri"]),
  ReadMcpResourceDirTool: small(Plug, "List resources", ["uri"]),
  RefreshMcpTools: small(Plug, "Refresh tools", ["server"]),
  McpTaskCheck: small(Plug, "Check MCP task", ["task_id", "taskId"]),

  Artifact: small(AppWindow, "Artifact", ["title", "file_path", "url"], {
    result: (call) => inputText(call, "action").replaceAll("_", " ") || "published",
    Body: Published,
  }),
  Projects: small(FolderKanban, "Project", ["path", "query", "name"], {
    result: (call) => inputText(call, "method").replace("project_", "").replaceAll("_", " "),
  }),
  ShowOnboardingRolePicker: small(UserRound, "Ask for your role", [], resultField("role")),
  OfferChromeSetup: small(Globe, "Offer Chrome setup", ["reason"], {
    result: ({ result }) => textAt(result, "outcome").replaceAll("_", " "),
  }),
};
