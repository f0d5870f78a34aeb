import "./ViewerDialog.css";
import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { IconButton } from "../ui/Button";
import { ImageViewer } from "./images/ImageViewer";
import { LogViewer } from "./tools/LogViewer";
import type { Viewed } from "./Viewer";

export default function ViewerDialog({ viewed, onClose }: { viewed: Viewed; onClose: () => void }) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Viewport className="viewer-viewport">
          <Dialog.Popup className="viewer">
            <div className="viewer-controls">
              <Dialog.Title className="grow truncate">
                {"log" in viewed ? viewed.log.text : viewed.title}
              </Dialog.Title>
              <Dialog.Close render={<IconButton icon={X} label="Dismiss" />} />
            </div>
            {"log" in viewed ? (
              <LogViewer item={viewed.log} />
            ) : (
              <ImageViewer url={viewed.image} title={viewed.title} />
            )}
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
