import "./Toasts.css";
import { CircleAlert, X } from "lucide-react";
import { create } from "zustand";
import { messageOf } from "../api/client";
import { IconButton } from "./Button";

const SHOWN_MS = 8000;

const useToasts = create<{ texts: string[] }>(() => ({ texts: [] }));

function dismiss(text: string) {
  useToasts.setState(({ texts }) => ({ texts: texts.filter((other) => other !== text) }));
}

export function toast(text: string) {
  useToasts.setState(({ texts }) => ({ texts: [...new Set([...texts, text])] }));
  setTimeout(() => dismiss(text), SHOWN_MS);
}

/** For `catch`: says what failed, and why. */
export function toastFailure(what: string) {
  return (error: unknown) => toast(`${what}: ${messageOf(error)}`);
}

export function Toasts() {
  const texts = useToasts((state) => state.texts);
  return (
    <div className="toasts" aria-live="assertive">
      {texts.map((text) => (
        <div key={text} className="toast">
          <CircleAlert />
          <p className="grow">{text}</p>
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
