import { Circle, CircleCheck, CircleDot, ListChecks, ListPlus, ListTodo } from "lucide-react";
import { plural } from "../../lib/format";
import { listAt, textAt, valueAt } from "../untrusted";
import { generalView } from "./general";
import { Entries, Refusal } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

const TO_DO = { icon: Circle, word: "to do" };
const STATES = new Map([
  ["pending", TO_DO],
  ["in_progress", { icon: CircleDot, word: "in progress" }],
  ["completed", { icon: CircleCheck, word: "done" }],
]);

function titleOf(todo: unknown): string {
  return textAt(todo, "content") || textAt(todo, "subject");
}

function withStatus(todos: unknown[], status: string): unknown[] {
  return todos.filter((todo) => textAt(todo, "status") === status);
}

function Todo({ todo }: { todo: unknown }) {
  const { icon: Icon, word } = STATES.get(textAt(todo, "status")) ?? TO_DO;
  const owner = textAt(todo, "owner");
  return (
    <span className="todo" data-state={word}>
      <Icon role="img" aria-hidden={false} aria-label={word} />
      <span>{titleOf(todo)}</span> {owner && <span className="verdict">{owner}</span>}
    </span>
  );
}

function worked(calls: Call[]): string {
  return `Worked on the to-do list ${plural(calls.length, "time")}`;
}

/** TodoWrite is given the list, and TaskList returns it. */
function todosOf({ tool, input, result }: Call): unknown[] {
  return tool === "TodoWrite" ? listAt(input, "todos") : listAt(result, "tasks");
}

const listView: ToolView = {
  icon: ListTodo,
  verb: () => "To-dos",
  target: (call) => titleOf(withStatus(todosOf(call), "in_progress")[0]),
  wish: () => "use its to-do list",
  result(call) {
    const todos = todosOf(call);
    return `${withStatus(todos, "completed").length} of ${todos.length} done`;
  },
  group: worked,
  Body: ({ call }) => (
    <>
      <Entries of={todosOf(call)}>{(todo) => <Todo todo={todo} />}</Entries>
      <Refusal call={call} />
    </>
  ),
};

function taskView(verb: string, view: Partial<ToolView>): ToolView {
  return {
    icon: ListChecks,
    verb: () => verb,
    target(call) {
      const task = valueAt(call.result, "task");
      const id = inputText(call, "taskId") || textAt(task, "id");
      return `${id && `#${id}`} ${inputText(call, "subject") || titleOf(task)}`.trim();
    },
    wish: () => "use its to-do list",
    group: worked,
    Body: generalView.Body,
    ...view,
  };
}

function statusWord(status: string): string {
  return STATES.get(status)?.word ?? status;
}

export const TODO_VIEWS = {
  TodoWrite: listView,
  TaskList: listView,
  TaskCreate: taskView("Add to-do", { icon: ListPlus }),
  TaskGet: taskView("Read to-do", {
    result: ({ result }) => statusWord(textAt(valueAt(result, "task"), "status")) || "not found",
  }),
  TaskUpdate: taskView("Update to-do", {
    result: (call) =>
      call.result?.success === false ? "not changed" : statusWord(inputText(call, "status")),
  }),
};
