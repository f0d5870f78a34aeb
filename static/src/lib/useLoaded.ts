import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../api/client";

type Loaded<Data> = { key?: string; data?: Data; error?: string };

/** Loads whenever `key` changes, and keeps the last data meanwhile. No key loads nothing. */
export function useLoaded<Data>(key: string | undefined, load: () => Promise<Data>) {
  const [loaded, setLoaded] = useState<Loaded<Data>>({});
  const start = useEffectEvent(load);

  useEffect(() => {
    if (key === undefined) return;
    let wanted = true;
    start().then(
      (data) => wanted && setLoaded({ key, data }),
      (error) => wanted && setLoaded({ key, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);

  return { data: loaded.data, error: loaded.error, pending: loaded.key !== key };
}
