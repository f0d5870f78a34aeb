import "./Field.css";
import { ChevronDown } from "lucide-react";
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
} from "react";
import { isComposing } from "../lib/keys";

type ControlProps = { id: string; "aria-describedby"?: string };
type FieldProps = { label: string; hint?: string; children: (control: ControlProps) => ReactNode };

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="field-hint">
          {hint}
        </p>
      )}
    </div>
  );
}

/** The keys that confirm or drop an IME candidate neither submit a form nor reach `onKeyDown`. */
export function Input({ onKeyDown, className = "", ...rest }: ComponentProps<"input">) {
  function handleKey(event: KeyboardEvent<HTMLInputElement>) {
    if (!isComposing(event)) onKeyDown?.(event);
    else if (event.key === "Enter") event.preventDefault();
  }
  return <input className={`input ${className}`} onKeyDown={handleKey} {...rest} />;
}

export function Select(props: ComponentProps<"select">) {
  return (
    <span className="select">
      <select className="input" {...props} />
      <ChevronDown />
    </span>
  );
}

type TextAreaProps = Omit<ComponentProps<"textarea">, "ref"> & {
  value: string;
  /** Enter calls this, and Shift+Enter breaks the line. */
  onEnter?: () => void;
};

/** Grows with its text. */
export function TextArea({ onEnter, onKeyDown, className = "input", ...rest }: TextAreaProps) {
  const ref = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const area = ref.current;
    if (!area || CSS.supports("field-sizing", "content")) return;
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  });

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event)) return;
    onKeyDown?.(event);
    if (event.defaultPrevented || event.key !== "Enter" || event.shiftKey || !onEnter) return;
    event.preventDefault();
    onEnter();
  }
  return (
    <textarea
      ref={ref}
      rows={1}
      className={`text-area ${className}`}
      onKeyDown={handleKey}
      {...rest}
    />
  );
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: () => void };

export function Form({ onSubmit, ...rest }: FormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
      {...rest}
    />
  );
}
