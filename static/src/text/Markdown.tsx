import "./Markdown.css";
import { useDeferredValue, useMemo } from "react";
import { toBlocks } from "./blocks";
import { Code } from "./Code";
import { SafeHtml } from "./SafeHtml";
import { useHighlight } from "./useHighlight";

export function Markdown({ text }: { text: string }) {
  const shown = useDeferredValue(text);
  const highlight = useHighlight(shown.includes("```"));
  const blocks = useMemo(() => toBlocks(shown, highlight), [shown, highlight]);
  return (
    <div className="markdown">
      {blocks.map((block) =>
        "html" in block ? (
          <SafeHtml key={block.line} as="div" html={block.html} />
        ) : (
          <Code key={block.line} text={block.code} language={block.language} />
        ),
      )}
    </div>
  );
}
