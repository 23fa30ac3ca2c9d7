// The server's reason for a turn's choice, as two sentences: why, and what would change it.

import { code, h, words } from "../core/dom.js";
import { percent } from "../core/format.js";
import { t } from "../core/labels.js";
import { handoffReason } from "../core/notes.js";

const OTHER_TOOL = t("To send messages like this elsewhere, teach the right tool.");
const SOME_TOOL = t("If a tool or an answer should serve it, teach that one.");

const SENTENCES = {
  example: (v) => [t("It chose {tool}, which fits the message best. Its closest example: {example}", v), OTHER_TOOL],
  description: (v) => [t("It chose {tool}, whose name and description fit the message best.", v), OTHER_TOOL],
  fitted: (v) => [t("It chose {tool}. {rival} ranks higher by wording alone, but fits the request and its values less well.", v), OTHER_TOOL],
  named: (v) => [t("It chose {tool}, because the message names it or its service.", v), t("Without that name, the ranking would decide.")],
  found: (v) => [t("It chose {tool}, which the routing model or the application's retriever found.", v), OTHER_TOOL],
  documents: (v) => [t("It chose {tool}, because the documents fit this question better than any tool.", v), OTHER_TOOL],
  unanswered: () => [t("It searched the documents, and found no passage that answers this."), t("Add the answer to a document, or teach the tool or answer that should serve it.")],
  continued: (v) => [t("It went on with {tool}, because the message answers the open question about it.", v), t("A clear request for something else would change that.")],
  confirmed: (v) => [t("It ran {tool}, because the person confirmed it.", v), t("A no, a doubt or a change would have stopped it.")],
  declined: () => [t("It chose no tool, because the person said no to the open question."), t("A yes would have run the call.")],
  tie: (v) => [t("It asked the person to choose, because {tools} fit the message equally well.", v), t("Teach the right one, and it will stop asking.")],
  model: (v) => [t("The model chose {tool}. Tools on offer: {offered}.", v), t("Descriptions and the agent's instructions guide the model. Lessons change what it is offered.")],
  model_words: (v) => [t("The model answered in its own words. Tools on offer: {offered}.", v), t("Descriptions and the agent's instructions guide the model. Lessons change what it is offered.")],
  talk: () => [t("It chose no tool, because it took the message for conversation and not for a request."), SOME_TOOL],
  weak: (v) => [t("It chose no tool. The closest is {rival}, with a confidence of {confidence} where {needed} is needed.", v), SOME_TOOL],
  unasked: (v) => [t("It chose no tool. The message resembles {rival}, but does not ask for what that does.", v), SOME_TOOL],
  nothing: () => [t("It chose no tool, because nothing that this sender may use fits the message."), SOME_TOOL],
  no_tool: (v) => [t("It chose no tool, because the message is like {example}, which is listed as served by none.", v), SOME_TOOL],
  denied: (v) => [t("It chose no tool. The message asks for {services}, which this sender may not use.", v), t("A role that permits it would change that.")],
  handoff: (v) => [t("It handed the conversation to a person. The reason: {handoff}.", v), t("The configuration's handoff section says when it does so.")],
  interrupted: () => [t("It chose nothing, because a newer message or an operator took the conversation first.")],
  errand: () => [t("No message began this turn. It tells the person about an approval or a handoff.")],
  invoked: (v) => [t("The application called {tool} itself, so nothing was routed.", v)],
  failed: () => [t("The turn failed before a tool was chosen."), t("The error above names the cause.")],
  unrouted: () => [t("Nothing was routed, because the message was only an answer or could not be read.")],
};

const listed = (names = []) => h("span", names.map((name, at) => [at > 0 && " / ", code(name)]));

export function sentences(why) {
  const [because, change] = SENTENCES[why.reason]({
    tool: code(why.tool),
    rival: code(why.rival),
    tools: listed(why.tools),
    services: listed(why.services),
    example: words(why.example, "q"),
    offered: why.offered,
    // Rounded down, so that a near miss does not read as enough.
    confidence: percent(Math.floor((why.confidence ?? 0) * 100) / 100),
    needed: percent(why.needed ?? 0),
    handoff: words(handoffReason(why.handoff)),
  });
  return [h("p.because", because), change && h("p.muted", change)];
}
