// The Facts that someone set, retracted, proposed, accepted or rejected, as they are stored.
MATCH (fact:Fact {mind: $mind, topic: 'authored'})
RETURN fact {.id, .slot, .value, .status, .by, .replaces, .sources, .withdraws, at: toString(fact.at)} AS fact
ORDER BY fact.at, fact.id
