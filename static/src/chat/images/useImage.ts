import { useEffect, useState } from "react";
import { call, messageOf } from "../../api/client";
import { retryWhileBusy } from "../../api/retry";
import { lanes } from "../../lib/lanes";

const inLane = lanes(2);

async function fetchImage(url: string, signal: AbortSignal) {
  const response = await fetch(url, { signal });
  if (response.ok) return { response, data: await response.blob() };
  return { response, error: await response.json().catch(() => undefined) };
}

/** An image element would not wait its turn, try again when the server is busy, or say why it failed. */
export function useImage(url: string) {
  const [image, setImage] = useState<{ source?: string; failure?: string }>({});

  useEffect(() => {
    const unwanted = new AbortController();
    const { signal } = unwanted;
    retryWhileBusy(() => inLane(() => call(fetchImage(url, signal))), signal).then(
      (blob) => {
        if (signal.aborted) return;
        const source = URL.createObjectURL(blob);
        signal.addEventListener("abort", () => URL.revokeObjectURL(source));
        setImage({ source });
      },
      (error) => !signal.aborted && setImage({ failure: messageOf(error) }),
    );
    return () => unwanted.abort();
  }, [url]);

  return image;
}
