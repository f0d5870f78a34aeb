import { useState } from "react";
import { api, call } from "../../api/client";
import type { ItemOf } from "../../api/types";
import { useLoaded } from "../../lib/useLoaded";
import { Code } from "../../text/Code";
import { Button } from "../../ui/Button";
import { ErrorNote } from "../../ui/Callout";
import { Loading } from "../../ui/Spinner";

/** The most that the server sends at once. It ends a piece on a line, so a step is shorter. */
const PIECE_BYTES = 256 * 1024;
const STEP_BYTES = 200 * 1024;

/** One piece of the file at a time, so that its size does not matter. */
export function LogViewer({ item }: { item: ItemOf<"tool"> }) {
  const [offsets, setOffsets] = useState([0]);
  const [refreshes, setRefreshes] = useState(0);
  const [endOffset, setEndOffset] = useState<number>();
  const offset = offsets.at(-1) ?? 0;
  const params = { path: { item: item.id }, query: { offset } };
  const { data, error, pending } = useLoaded(`${offset}/${refreshes}`, () =>
    call(api.GET("/items/{item}/log", { params })),
  );
  const { next_offset: next = 0, size = 0 } = data ?? {};
  const atEnd = pending || next >= size;
  const goTo = (place: number) => setOffsets([...offsets, place]);

  function goToEnd() {
    const place = Math.max(size - STEP_BYTES, next);
    setEndOffset(place);
    goTo(place);
  }

  return (
    <>
      <div className="viewer-stage log-page">
        <ErrorNote error={error} />
        {data && (
          <Code key={data.offset} text={data.text} wrap fromEnd={data.offset === endOffset} />
        )}
        {!data && !error && <Loading />}
      </div>
      <div className="viewer-controls">
        <p className="grow muted" role="status">
          {data &&
            `Bytes ${data.offset.toLocaleString()} to ${next.toLocaleString()} of ${size.toLocaleString()}`}
        </p>
        <Button small onClick={() => setRefreshes(refreshes + 1)}>
          Refresh
        </Button>
        <Button small disabled={offset === 0} onClick={() => setOffsets(earlier(offsets))}>
          Earlier
        </Button>
        <Button small disabled={atEnd} onClick={() => goTo(next)}>
          Later
        </Button>
        <Button small disabled={atEnd} onClick={goToEnd}>
          End
        </Button>
      </div>
    </>
  );
}

/** Back to the page before, or by one page's length where End has skipped some. */
function earlier(offsets: number[]): number[] {
  const rest = offsets.slice(0, -1);
  const offset = offsets.at(-1) ?? 0;
  return offset - (rest.at(-1) ?? 0) > PIECE_BYTES ? [...rest, offset - STEP_BYTES] : rest;
}
