import { EyeOff, Keyboard, KeyRound, Layers, List, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { navigate } from "../app/route";
import { showShortcuts } from "../app/Shortcuts";
import { useChosenToolDisplay } from "../chat/toolDisplay";
import { isTouch } from "../lib/viewport";
import { SendKeyChoice } from "../prompts/SendKeyChoice";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "../ui/Menu";
import { toastFailure } from "../ui/Toasts";
import { AccountButton } from "./AccountButton";
import { signOut } from "./me";
import { useTheme } from "./theme";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

const TOOL_DISPLAYS = [
  { value: "shown", label: "Shown", icon: List },
  { value: "grouped", label: "Grouped", icon: Layers },
  { value: "hidden", label: "Hidden", icon: EyeOff },
] as const;

export default function AccountMenu() {
  const [theme, setTheme] = useTheme();
  const [tools, setTools] = useChosenToolDisplay();
  return (
    <Menu trigger={<AccountButton />} side="top" align="start">
      <MenuChoice label="Theme" options={THEMES} value={theme} onChange={setTheme} />
      <MenuSeparator />
      <MenuChoice label="Tool calls" options={TOOL_DISPLAYS} value={tools} onChange={setTools} />
      <MenuSeparator />
      <SendKeyChoice />
      <MenuSeparator />
      <MenuItem icon={KeyRound} onClick={() => navigate("tokens")}>
        API tokens
      </MenuItem>
      {!isTouch() && (
        <MenuItem icon={Keyboard} onClick={showShortcuts}>
          Keyboard shortcuts
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={LogOut} onClick={() => signOut().catch(toastFailure("Not signed out"))}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
