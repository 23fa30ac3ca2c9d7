// Line icons, each one path on a grid of 24.

const PATHS = {
  queue: "M4 13l2.5-8h11L20 13v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  overview: "M5 20V11M12 20V4M19 20v-6",
  sessions: "M4 5h16v11H10l-4 4v-4H4z",
  review: "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 12v4.5c3 2.3 8 2.3 11 0V12",
  playground: "M7 4.5v15l12-7.5z",
  catalog: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  settings: "M4 8h16M4 16h16M9 5v6M15 13v6",
  handoff: "M12 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM5 20c0-7.5 14-7.5 14 0",
  approval: "M12 3l7 3v6c0 4.5-3 7.5-7 9-4-1.5-7-4.5-7-9V6zM9 12l2.2 2.2L15 10",
  write: "M9 9a3 3 0 115 2.2c-1 .9-2 1.4-2 3M12 18v.01",
  reply: "M4 5h16v11H10l-4 4v-4H4zM10 8.5l4 4M14 8.5l-4 4",
  done: "M5 12.5l4.5 4.5L19 7.5",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
