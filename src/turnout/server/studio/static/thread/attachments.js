// What a message carries besides its text. A file needs the key, so it is fetched and then shown from memory.

import { getFile } from "../core/api.js";
import { button, h, words } from "../core/dom.js";
import { t } from "../core/labels.js";

const KINDS = { picture: t("Picture"), voice: t("Voice note"), file: t("File"), place: t("Place"), contact: t("Contact") };

async function addressOf(session, { id }) {
  const address = URL.createObjectURL(await getFile("session/attachment", { session: session.id, id }));
  session.signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  return address;
}

export function drawAttachment(session, attachment) {
  const { kind, id, name, address, phone, latitude, longitude } = attachment;
  const details = [name, address, phone, kind === "place" && `${latitude}, ${longitude}`].filter(Boolean);
  const described = [h("strong", KINDS[kind]), details.map((detail) => words(detail))];
  if (!id) return h("span.attachment", described);
  async function save() {
    h("a", { href: await addressOf(session, attachment), download: name || id }).click();
  }
  if (kind === "file") return button(described, save, "attachment");
  const media = kind === "picture" ? h("img", { alt: name || KINDS.picture }) : h("audio", { controls: true });
  const element = kind === "picture" ? button(media, save, "picture") : media;
  addressOf(session, attachment).then(
    (src) => (media.src = src),
    () => element.replaceWith(button(described, save, "attachment")),
  );
  return element;
}
