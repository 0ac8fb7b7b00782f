// The views, by the name in the address. One that is `under` another has no tab of its own.

export const VIEWS = {
  home: { title: "Home" },
  search: { title: "Search" },
  timeline: { title: "Timeline" },
  write: { title: "Write", needs: "write" },
  graph: { title: "Graph" },
  profile: { title: "Profile" },
  files: { title: "Files" },
  moment: { title: "Moment", under: "timeline" },
};
