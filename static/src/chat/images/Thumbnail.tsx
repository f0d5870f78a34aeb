import "./Thumbnail.css";
import { ImageOff } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { API_URL } from "../../api/client";
import type { ItemOf } from "../../api/types";
import { isGuest } from "../../guest/guest";
import { showInViewer } from "../Viewer";
import { useImage } from "./useImage";

type ThumbnailProps = { url: string; title: string; large?: boolean };

/** Its height is fixed, so that nothing moves when it loads. */
export function Thumbnail({ url, title, large }: ThumbnailProps) {
  const image = useImage(url);
  const [isBroken, setBroken] = useState(false);
  const failure = isBroken ? "It can’t be shown" : image.failure;

  function show(event: MouseEvent) {
    // Markdown may have put it inside a link.
    event.preventDefault();
    showInViewer({ image: url, title });
  }

  if (failure) {
    return (
      <span className="image-failure">
        <ImageOff /> {title}: {failure}
      </span>
    );
  }
  return (
    <button
      type="button"
      className="thumbnail"
      aria-label={title}
      data-large={large}
      onClick={show}
    >
      {image.source && (
        <img src={image.source} alt={title} decoding="async" onError={() => setBroken(true)} />
      )}
    </button>
  );
}

export function ItemImages({ item }: { item: ItemOf<"prompt" | "tool"> }) {
  const { images = 0 } = item.data;
  if (images === 0 || isGuest()) return null;
  const indexes = Array.from({ length: images }, (_, index) => index);
  return (
    <div className="thumbnails">
      {indexes.map((index) => (
        <Thumbnail
          key={index}
          url={`${API_URL}/items/${item.id}/image?index=${index}`}
          title={images > 1 ? `Image ${index + 1} of ${images}` : "Image"}
        />
      ))}
    </div>
  );
}
