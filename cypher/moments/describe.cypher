// Rewrites the recall context of Moments.
UNWIND $contexts AS context
MATCH (moment:Moment {mind: $mind, id: context.id})
SET moment += context
