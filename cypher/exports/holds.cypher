// Whether a mind holds anything that a user wrote.
RETURN EXISTS { MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL }
    OR EXISTS { MATCH (fact:Fact {mind: $mind}) WHERE fact.id IS NOT NULL } AS holds
