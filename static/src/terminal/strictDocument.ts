/*
 * xterm.js writes <style> elements and style attributes, which the content security policy
 * refuses. It is handed this document instead, whose elements do the same through the CSSOM.
 */

class AdoptedStyle extends HTMLElement {
  private readonly sheet = new CSSStyleSheet();

  override set textContent(css: string) {
    this.sheet.replaceSync(css);
  }

  connectedCallback() {
    document.adoptedStyleSheets.push(this.sheet);
  }

  disconnectedCallback() {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(
      (sheet) => sheet !== this.sheet,
    );
  }
}
customElements.define("adopted-style", AdoptedStyle);

function setAttribute(this: HTMLElement, name: string, value: string) {
  if (name === "style") this.style.cssText = value;
  else Element.prototype.setAttribute.call(this, name, value);
}

function createElement(tag: string): HTMLElement {
  if (tag === "style") return new AdoptedStyle();
  return Object.assign(document.createElement(tag), { setAttribute });
}

export const strictDocument = new Proxy(document, {
  get(target, key) {
    if (key === "createElement") return createElement;
    const value = Reflect.get(target, key);
    return typeof value === "function" ? value.bind(target) : value;
  },
});
