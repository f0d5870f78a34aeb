import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Loading } from "./Spinner";

/**
 * A component whose code loads when it is first shown. React's own `lazy` holds each reveal back
 * by up to 300 ms, even when the code is in the cache.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: ReactNode = <Loading />,
) {
  let Loaded: ComponentType<Props> | undefined;

  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each component
  return function Lazy(props: Props) {
    const [outcome, setOutcome] = useState(Loaded ? "loaded" : "loading");
    useEffect(() => {
      if (outcome !== "loading") return;
      load().then(
        (module) => {
          Loaded = module.default;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, [outcome]);

    if (outcome === "failed") throw new Error("The connection dropped, or cterm was updated.");
    return Loaded ? <Loaded {...props} /> : meanwhile;
  };
}
