import { expect, test } from "@playwright/test";
import { probe } from "./probe";
import { Viewer } from "./viewer";

test("every character is as wide as the browser draws it", () => {
  const [widths] = probe(["widths"]);
  const { unicodeService } = new Viewer(80, 24).core;

  expect(widths.length).toBe(0x110000);
  expect(widths.findIndex((width, code) => width !== unicodeService.wcwidth(code))).toBe(-1);
});
