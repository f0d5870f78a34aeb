// The model writes a call's input and any server its result, so no field can be relied on.

export function valueAt(object: unknown, field: string): unknown {
  return (object as Record<string, unknown> | null | undefined)?.[field];
}

export function asText(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export function textAt(object: unknown, field: string): string {
  return asText(valueAt(object, field));
}

export function listAt(object: unknown, field: string): unknown[] {
  const value = valueAt(object, field);
  return Array.isArray(value) ? value : [];
}

export function numberAt(object: unknown, field: string): number | undefined {
  const value = valueAt(object, field);
  return typeof value === "number" ? value : undefined;
}
