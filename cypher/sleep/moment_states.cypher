// Writes down the states that Moments have reached, unless a line has joined them since they were read.
UNWIND $states AS moved
MATCH (moment:Moment {mind: $mind, id: moved.id}) WHERE moment.lived = moved.lived
SET moment.state = moved.state
FOREACH (_ IN CASE WHEN moved.promote THEN [1] ELSE [] END | SET moment:Memory)
