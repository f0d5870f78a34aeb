import { test as base, expect } from "../../support/world";
import { App } from "./app";
import { Network } from "./network";

export { expect };

/** Chromium logs every refused or dropped request, which the app itself shows or retries. */
const REQUEST_FAILURE =
  /^Failed to load resource: .*(status of (40[149]|42[29]|50[234])|net::ERR_)/;

function likePlainHttp(phone: boolean) {
  delete Crypto.prototype.randomUUID;
  delete Navigator.prototype.clipboard;
  // Android's browsers have none.
  if (phone) delete window.SharedWorker;
  document.addEventListener("securitypolicyviolation", (event) => {
    console.error(`The content security policy refused ${event.violatedDirective}`);
  });
}

export const test = base.extend({
  /** Fails the test on any uncaught error, console error or breach of the policy. */
  context: async ({ context, isMobile }, use) => {
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error().stack)));
    context.on("console", (message) => {
      const isFault = message.type() === "error" && !REQUEST_FAILURE.test(message.text());
      if (isFault) errors.push(message.text());
    });
    await context.addInitScript(likePlainHttp, isMobile);
    await use(context);
    expect(errors).toEqual([]);
  },

  network: async ({ world }, use) => {
    const network = await Network.start();
    network.target = world.instance.url;
    await use(network);
    network.close();
  },

  user: async ({ world }, use) => {
    await use(await world.user());
  },

  /** A tab in which `user` has signed in. */
  app: async ({ page, world, network, user, isMobile }, use) => {
    await world.signInPage(page, user);
    await use(new App(page, network.url, isMobile));
  },
});
