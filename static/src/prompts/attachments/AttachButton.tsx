import { Folder, Paperclip, Plus } from "lucide-react";
import { type ChangeEvent, useRef } from "react";
import { isTouch } from "../../lib/viewport";
import { IconButton } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { type Picked, pickFiles, pickFolder } from "./picks";

/** React's types lack this attribute. */
const FOLDER_PICKER = { webkitdirectory: "" };

export function AttachButton({ onPick }: { onPick: (picks: Picked[]) => void }) {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const chooseFiles = () => files.current?.click();

  function take({ target }: ChangeEvent<HTMLInputElement>, pick: typeof pickFiles) {
    onPick(pick(target.files ?? []));
    // Otherwise the same file could not be picked again.
    target.value = "";
  }

  return (
    <>
      {isTouch() ? (
        <IconButton icon={Plus} label="Attach" onClick={chooseFiles} />
      ) : (
        <Menu trigger={<IconButton icon={Plus} label="Attach" />} side="top" align="start">
          <MenuItem icon={Paperclip} onClick={chooseFiles}>
            Files or images…
          </MenuItem>
          <MenuItem icon={Folder} onClick={() => folder.current?.click()}>
            A folder…
          </MenuItem>
        </Menu>
      )}
      <input ref={files} type="file" hidden multiple onChange={(event) => take(event, pickFiles)} />
      <input
        ref={folder}
        type="file"
        hidden
        {...FOLDER_PICKER}
        onChange={(event) => take(event, pickFolder)}
      />
    </>
  );
}
