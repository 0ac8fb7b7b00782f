// Records when a mind slept.
MATCH (learning:Learning {mind: $mind})
SET learning.slept = $now
