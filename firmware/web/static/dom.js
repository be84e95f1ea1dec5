export const $ = (selector) => document.querySelector(selector);

/** Strings become text nodes, so a name is never markup. Children that are false or empty are left out. */
export function el(tag, properties = {}, ...children) {
  const { vars = {}, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), rest);
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

let toastTimer;

export function toast(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 4000);
}
