import "./Markdown.css";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { type LocalImage, toBlocks } from "./blocks";
import { Code } from "./Code";
import { SafeHtml } from "./SafeHtml";
import { useHighlight } from "./useHighlight";

/** Without one, a local image reads as its description. */
type RenderImage = (image: LocalImage) => ReactNode;

export function Markdown({ text, renderImage }: { text: string; renderImage?: RenderImage }) {
  const shown = useDeferredValue(text);
  const highlight = useHighlight(shown.includes("```"));
  const withImages = renderImage !== undefined;
  const blocks = useMemo(
    () => toBlocks(shown, highlight, withImages),
    [shown, highlight, withImages],
  );
  return (
    <div className="markdown">
      {blocks.map((block) => {
        if ("code" in block) {
          return <Code key={block.line} text={block.code} language={block.language} />;
        }
        const { line, html, images } = block;
        if (images.length === 0) return <SafeHtml key={line} as="div" html={html} />;
        return <Illustrated key={line + html} html={html} images={images} render={renderImage} />;
      })}
    </div>
  );
}

type IllustratedProps = { html: string; images: LocalImage[]; render?: RenderImage };

/** Images are components, so no address that the model wrote is ever an element's source. */
function Illustrated({ html, images, render }: IllustratedProps) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const slots = element?.querySelectorAll(".image-slot");
  return (
    <>
      <SafeHtml ref={setElement} as="div" html={html} />
      {images.map((image, index) => slots?.[index] && createPortal(render?.(image), slots[index]))}
    </>
  );
}
