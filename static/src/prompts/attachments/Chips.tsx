import "./Chips.css";
import { CircleAlert, FileText, Folder, Image, X } from "lucide-react";
import { useState } from "react";
import { keepFocus } from "../../lib/keys";
import { IconButton } from "../../ui/Button";

const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;

export type ChipProps = {
  name: string;
  folder: boolean;
  preview?: string;
  /** From 0 to 1, while it uploads. */
  progress?: number;
  error?: string;
  onRemove?: () => void;
};

function Picture({ name, folder, preview, error }: ChipProps) {
  const [broken, setBroken] = useState(false);
  if (error) return <CircleAlert />;
  if (preview && !broken) return <img src={preview} alt="" onError={() => setBroken(true)} />;
  if (folder) return <Folder />;
  return IMAGE_NAME.test(name) ? <Image /> : <FileText />;
}

function Chip(props: ChipProps) {
  const { name, progress, error, onRemove } = props;
  return (
    <li className="attachment" data-failed={Boolean(error)}>
      <Picture {...props} />
      <div className="grow">
        <p className="truncate" title={name}>
          {name}
        </p>
        {error && <p role="alert">{error}</p>}
      </div>
      {progress !== undefined && <progress aria-label={`Uploading ${name}`} value={progress} />}
      {onRemove && (
        <IconButton
          small
          icon={X}
          label={`Remove ${name}`}
          onMouseDown={keepFocus}
          onClick={onRemove}
        />
      )}
    </li>
  );
}

export function AttachmentChips({ chips }: { chips: (ChipProps & { id?: string })[] }) {
  if (chips.length === 0) return null;
  return (
    <ul className="attachments plain-list" aria-label="Attachments">
      {chips.map(({ id, ...chip }) => (
        <Chip key={id ?? chip.name} {...chip} />
      ))}
    </ul>
  );
}
