import { ArrowUp, Command, CornerDownLeft } from "lucide-react";
import { MOD_LABEL } from "../lib/keys";
import { isTouch } from "../lib/viewport";
import { MenuChoice } from "../ui/Menu";
import { useSendKey } from "./sendKey";

export function SendKeyChoice() {
  const [sendKey, setSendKey] = useSendKey();
  const options = [
    { value: "enter", label: "Enter", icon: CornerDownLeft },
    isTouch()
      ? ({ value: "mod_enter", label: "The Send button only", icon: ArrowUp } as const)
      : ({ value: "mod_enter", label: `${MOD_LABEL}+Enter`, icon: Command } as const),
  ] as const;
  return (
    <MenuChoice label="Send prompts with" options={options} value={sendKey} onChange={setSendKey} />
  );
}
