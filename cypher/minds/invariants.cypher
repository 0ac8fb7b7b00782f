// Counts the places where a mind's graph breaks each rule, and reads the counts to compare with its lines.
CALL () {
  MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL
  RETURN count(line) AS lines, count(line) - count(DISTINCT line.seq) AS repeated_seqs,
         count(CASE WHEN COUNT { (line)-[:IN]->() } <> 1 THEN 1 END) AS homeless_lines
}
CALL () {
  MATCH (moment:Moment {mind: $mind}) WHERE moment.id IS NOT NULL
  RETURN collect([moment.id, COUNT { (moment)<-[:IN]-() }]) AS moments
}
CALL () {
  MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL
  CALL (concept) {
    MATCH (concept)-[synapse:SYNAPSE]->(other)
    RETURN count(other) - count(DISTINCT other) AS misplaced,
           collect(CASE WHEN other.name <= concept.name THEN other.name END) AS smaller,
           count(CASE WHEN other.mind <> $mind THEN 1 END) AS crossing,
           count(CASE WHEN NOT synapse.strength > 0 OR NOT synapse.count > 0 THEN 1 END) AS empty
  }
  CALL (concept) {
    MATCH (concept)-[next:CHAIN_NEXT]->()
    WITH count(next) AS successors, sum(next.probability) AS total
    RETURN successors > 0 AND concept.version >= 0 AND abs(total - 1) > 1e-6 AS unnormalised
  }
  RETURN sum(misplaced) AS misplaced, sum(crossing) AS crossing, sum(empty) AS empty,
         count(CASE WHEN unnormalised THEN 1 END) AS unnormalised, collect([concept.name, concept.count]) AS concepts,
         collect(CASE WHEN size(smaller) > 0 THEN [name IN smaller | [concept.name, name]] END) AS pairs
}
RETURN lines, repeated_seqs, homeless_lines, moments, misplaced, crossing, empty, unnormalised, concepts,
       COLLECT { UNWIND pairs AS some UNWIND some AS pair RETURN pair } AS descending
