import DOMPurify from "dompurify";
import { memo, type Ref } from "react";

const ALLOWED = {
  ALLOWED_TAGS:
    "a blockquote br code em h1 h2 h3 h4 h5 h6 hr li ol p pre s span strong table tbody td th thead tr ul".split(
      " ",
    ),
  ALLOWED_ATTR: ["class", "href", "rel", "start", "tabindex", "target", "title"],
  ALLOW_DATA_ATTR: false,
};

/** The one place where HTML enters the page. */
export const SafeHtml = memo(function SafeHtml({
  as: Tag,
  html,
  ref,
}: {
  as: "div" | "code";
  html: string;
  ref?: Ref<HTMLDivElement>;
}) {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: it is sanitised on this line
  return <Tag ref={ref} dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(html, ALLOWED) }} />;
});
