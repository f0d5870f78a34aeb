import { currentUser } from "../../account/me";
import type { ItemOf } from "../../api/types";
import { formatDateTime } from "../../lib/format";
import { AttachmentChips } from "../../prompts/attachments/Chips";
import { splitAttachments } from "../../prompts/mentions";
import { Button } from "../../ui/Button";
import { useFold } from "../folds";
import { ItemImages } from "../images/Thumbnail";
import { useWholeItem } from "../useWholeItem";
import type { CardProps } from "./props";

const FOLDED_LINES = 14;
const FOLDED_CHARS = 1200;

function startOf(text: string): string {
  return text.slice(0, FOLDED_CHARS).split("\n", FOLDED_LINES).join("\n");
}

/** A team member gets its prompts in a tag that names the sender. */
function withoutEnvelope({ text, parent_id }: ItemOf<"prompt">): string {
  return parent_id ? text.replace(/^<teammate-message .*>\n|\n<\/teammate-message>$/g, "") : text;
}

export function PromptCard({ item }: CardProps<"prompt">) {
  const [open, toggle] = useFold(item.id);
  const { text, attachments } = splitAttachments(withoutEnvelope(useWholeItem(item, open).item));
  const { author, source } = item.data;
  return (
    <>
      <div className="prompt" data-source={source} title={formatDateTime(item.at)}>
        {author && author !== currentUser().name && <p className="prompt-author">{author}</p>}
        <p className="prompt-text">{open ? text : shortened(text)}</p>
        <AttachmentChips chips={attachments} />
        {startOf(text) !== text && (
          <Button small tone="quiet" aria-expanded={open} onClick={toggle}>
            {open ? "Show less" : "Show all"}
          </Button>
        )}
      </div>
      <ItemImages item={item} />
    </>
  );
}

function shortened(text: string): string {
  return startOf(text) === text ? text : `${startOf(text)}…`;
}

/** A prompt that is on its way to the agent. */
export function PendingPrompt({ text: sent }: { text: string }) {
  const { text, attachments } = splitAttachments(sent);
  return (
    <div className="item" data-kind="prompt">
      <div className="prompt" data-pending>
        <p className="prompt-text">{shortened(text)}</p>
        <AttachmentChips chips={attachments} />
      </div>
    </div>
  );
}
