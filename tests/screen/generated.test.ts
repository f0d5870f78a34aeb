import { test } from "@playwright/test";
import { Random } from "../support/random";
import { expectAgreement } from "./compare";
import { everything, resizedProgram, resizedShell } from "./generate";

const SESSIONS = Number(process.env.SCREEN_SESSIONS ?? 200);

function expectAgreementOn(generate) {
  const sessions = Array.from({ length: SESSIONS }, (_, seed) => ({
    name: `seed ${seed}`,
    parts: generate(new Random(seed)),
  }));
  expectAgreement(sessions, new Random("cuts"));
}

test("the model and late viewers match xterm.js on any mix of sequences", () => {
  expectAgreementOn(everything);
});

test("a shell's lines wrap anew on a resize as in xterm.js", () => {
  expectAgreementOn(resizedShell);
});

test("resizing a full-screen program keeps both buffers as in xterm.js", () => {
  expectAgreementOn(resizedProgram);
});
