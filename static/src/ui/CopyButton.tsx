import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { copyText } from "../lib/clipboard";
import { IconButton } from "./Button";
import { toast } from "./Toasts";

const CONFIRM_MS = 1500;

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);

  function copy() {
    if (!copyText(text)) return toast("The browser refused to copy. Select the text instead.");
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRM_MS);
  }
  return (
    <IconButton
      small
      className="copy-button"
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : label}
      onClick={copy}
    />
  );
}
