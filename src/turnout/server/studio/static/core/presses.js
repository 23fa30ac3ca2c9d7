// The page changes under the pointer and the focus, so a second click or a held key would land on something else.

const PRESSED = "button, a, [role=option]";

export function ignoreStrayPresses() {
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && event.target.closest(PRESSED) && ignore(event), true);
  function onkeydown(event) {
    const presses = event.key === "Enter" ? !event.shiftKey : event.key === " " && event.target.closest(PRESSED);
    if (event.repeat && presses) ignore(event);
  }
  addEventListener("keydown", onkeydown, true);
}

const SETTLING_MS = 500; // A double click's longest gap, on most systems.

/** For buttons that appear unasked, where a tap that was meant for the earlier ones may already be on its way. */
export function settling(buttons) {
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLING_MS);
  return buttons;
}
