// Pasted HTML.

const TAG = /<\/(?:p|div|span|a|b|i|em|strong|li|td|h[1-6]|body|html)>|<br\s*\/?>|<!doctype html|<(?:p|div|li)[ >]/i;
const BLOCKS = "p, div, li, br, tr, td, th, dt, dd, h1, h2, h3, h4, h5, h6, blockquote, section, article, header, figcaption";

export const looksLikeHtml = (text) => TAG.test(text);

/** A parsed document is inert: it runs nothing and fetches nothing. */
export function textOfHtml(html) {
  const { body } = new DOMParser().parseFromString(html.replace(/\s+/g, " "), "text/html");
  body.querySelectorAll("script, style, noscript, nav, footer").forEach((node) => node.remove());
  body.querySelectorAll(BLOCKS).forEach((node) => node.replaceWith("\n", ...node.childNodes, "\n"));
  return body.textContent.trim().replace(/\s*\n\s*/g, "\n\n");
}
