// What build.mjs provides.
declare const EVENTS_WORKER_PATH: string;

declare module "*.svg" {
  const path: string;
  export default path;
}
