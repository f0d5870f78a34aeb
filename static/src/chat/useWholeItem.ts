import { api, call } from "../api/client";
import type { Item } from "../api/types";
import { useLoaded } from "../lib/useLoaded";

/** The item with nothing cut, once that has loaded. `cut` holds until then. */
export function useWholeItem<Kind extends Item>(item: Kind, wanted = true) {
  const trimmed = "trimmed" in item.data && item.data.trimmed === true;
  const { data, error } = useLoaded(trimmed && wanted ? `${item.id}/${item.rev}` : undefined, () =>
    call(api.GET("/items/{item}", { params: { path: { item: item.id } } })),
  );
  const whole = trimmed && data ? (data as Kind) : item;
  return { item: whole, cut: trimmed && !data, error };
}
