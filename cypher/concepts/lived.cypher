// Reads when some Concepts were last heard or recalled, on the lived clock.
UNWIND $names AS name
MATCH (concept:Concept {mind: $mind, name: name})
RETURN name, concept.lived AS lived
