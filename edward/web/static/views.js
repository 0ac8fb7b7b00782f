// The views, by the name in the address. One that is `under` another has no tab of its own.

export const VIEWS = {
  home: { title: "Home" },
  search: { title: "Search" },
  timeline: { title: "Timeline" },
  people: { title: "People" },
  write: { title: "Write", needs: "write" },
  graph: { title: "Graph" },
  profile: { title: "Profile" },
  notes: { title: "Notes" },
  files: { title: "Files" },
  moment: { title: "Moment", under: "timeline" },
  calendar: { title: "Calendar", under: "timeline" },
  day: { title: "Day", under: "timeline" },
  month: { title: "Month", under: "timeline" },
  about: { title: "About", under: "people" },
};
