import "./ShortcutsSheet.css";
import { MOD_LABEL } from "../lib/keys";
import { useSendKey } from "../prompts/sendKey";
import { Dialog } from "../ui/Dialog";

const SHORTCUTS: Record<string, Record<string, string[]>> = {
  "Outside a text field": {
    "New session, in the open one’s folder": ["N"],
    "New shell": ["T"],
    "Next session": ["J"],
    "Previous session": ["K"],
    "Go to the prompt box": ["I"],
    "Show these shortcuts": ["?"],
  },
  "In a session": {
    "Send the prompt": ["Enter"],
    "Break the line": ["Shift", "Enter"],
    "List commands and skills": ["/"],
    "Name a file or folder": ["@"],
    "Leave the prompt box": ["Esc"],
    "Find in the conversation": [MOD_LABEL, "F"],
    "Stop the turn": [MOD_LABEL, "."],
    "Show or hide the terminal": [MOD_LABEL, "J"],
    "Leave the terminal": ["Shift", "Esc"],
  },
};

const WITH_MOD_ENTER: Record<string, string[]> = {
  "Send the prompt": [MOD_LABEL, "Enter"],
  "Break the line": ["Enter"],
};

export default function ShortcutsSheet({ onClose }: { onClose: () => void }) {
  const changed = useSendKey()[0] === "mod_enter" ? WITH_MOD_ENTER : {};
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="stack">
        {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
          <section key={place} className="shortcuts">
            <h3>{place}</h3>
            <dl>
              {Object.entries(shortcuts).map(([action, keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {(changed[action] ?? keys).map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
