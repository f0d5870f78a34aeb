import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Me = Schemas["Me"];
export type Session = Schemas["Session"];
export type Prompt = Schemas["Prompt"];
export type Item = Schemas["Item"];
export type ItemOf<Kind extends Item["kind"]> = Extract<Item, { kind: Kind }>;
export type Hunk = Schemas["Hunk"];
export type PermissionMode = NonNullable<Session["permission_mode"]>;
