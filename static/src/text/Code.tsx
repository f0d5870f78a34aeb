import "./Code.css";
import { memo, type ReactNode, useMemo } from "react";
import { CopyButton } from "../ui/CopyButton";
import { SafeHtml } from "./SafeHtml";
import { useHighlight } from "./useHighlight";

type CodeProps = {
  text: string;
  /** A language's name or a file's extension. */
  language?: string;
  /** Numbers the lines from here. */
  firstLine?: number;
  /** Breaks long lines, so that nothing hides past the edge. */
  wrap?: boolean;
  /** Starts at the end, and stays there as the text grows. */
  fromEnd?: boolean;
};

export const Code = memo(function Code(props: CodeProps) {
  const { text, language = "", firstLine, wrap, fromEnd } = props;
  const code = text.replace(/\n$/, "");
  const highlight = useHighlight(language !== "");
  const html = useMemo(() => highlight?.(code, language), [highlight, code, language]);

  return (
    <div className="code" data-wrap={wrap} data-from-end={fromEnd || undefined}>
      <CodeScroller>
        {firstLine !== undefined && <LineNumbers code={code} first={firstLine} />}
        <pre>{html === undefined ? <code>{code}</code> : <SafeHtml as="code" html={html} />}</pre>
      </CodeScroller>
      <CopyButton text={code} label="Copy" />
    </div>
  );
});

export function CodeScroller({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what has focus
    <div className="code-scroller" tabIndex={0}>
      {children}
    </div>
  );
}

function LineNumbers({ code, first }: { code: string; first: number }) {
  const numbers = code.split("\n").map((_, index) => first + index);
  return (
    <pre className="line-numbers" aria-hidden>
      {numbers.join("\n")}
    </pre>
  );
}

export function languageOf(path: string): string {
  return path.split(/[./]/).at(-1) ?? "";
}
