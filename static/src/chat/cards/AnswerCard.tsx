import { API_URL } from "../../api/client";
import type { LocalImage } from "../../text/blocks";
import { Markdown } from "../../text/Markdown";
import { Thumbnail } from "../images/Thumbnail";
import type { CardProps } from "./props";

export function AnswerCard({ item, canDrive }: CardProps<"answer">) {
  function renderImage({ path, title }: LocalImage) {
    // Each answer has its own address for a path, since the file may change between them.
    const query = new URLSearchParams({ path, version: item.id });
    const url = `${API_URL}/sessions/${item.session_id}/image?${query}`;
    return <Thumbnail key={url} url={url} title={title} large />;
  }
  return <Markdown text={item.text} renderImage={canDrive ? renderImage : undefined} />;
}
