// The Facts that someone set, retracted, proposed, accepted or rejected, as they are stored.
MATCH (fact:Fact {mind: $mind, topic: 'authored'})
RETURN fact {
  .id, .slot, .value, .status, .by, .replaces, .sources, .withdraws, at: toString(fact.at),
  label: coalesce(fact.label, ''), owner: coalesce(fact.owner, ''), made: coalesce(fact.made, 0.0)
} AS fact
ORDER BY fact.at, fact.id
