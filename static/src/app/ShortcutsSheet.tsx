import "./ShortcutsSheet.css";
import { MOD_LABEL } from "../lib/keys";
import { Dialog } from "../ui/Dialog";

const SHORTCUTS: Record<string, Record<string, string[]>> = {
  "Outside a text field": {
    "New session": ["N"],
    "New shell": ["T"],
    "Next session": ["J"],
    "Previous session": ["K"],
    "Go to the prompt box": ["I"],
    "Show these shortcuts": ["?"],
  },
  "In a session": {
    "Send the prompt": ["Enter"],
    "Break the line": ["Shift", "Enter"],
    "Leave the prompt box": ["Esc"],
    "Stop the turn": [MOD_LABEL, "."],
    "Show or hide the terminal": [MOD_LABEL, "J"],
    "Leave the terminal": ["Shift", "Esc"],
  },
};

export default function ShortcutsSheet({ onClose }: { onClose: () => void }) {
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
                    {keys.map((key) => (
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
