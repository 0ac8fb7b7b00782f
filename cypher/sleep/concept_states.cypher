// Writes down the states that Concepts have reached.
UNWIND $states AS moved
MATCH (concept:Concept {mind: $mind, name: moved[0]})
SET concept.state = moved[1]
