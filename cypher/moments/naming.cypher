// Finds the Moments whose recall context names any of some Concepts or Moments.
MATCH (moment:Moment {mind: $mind})
WHERE moment.id IS NOT NULL AND any(name IN moment.recalled WHERE $names[name] IS NOT NULL)
RETURN moment.id AS id
