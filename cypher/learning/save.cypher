// Records how far learning has got, in the transaction that wrote the edges.
MATCH (learning:Learning {mind: $mind})
SET learning += $progress
