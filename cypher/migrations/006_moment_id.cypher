// A Moment's id is unique in its mind.
CREATE CONSTRAINT edward_moment_id IF NOT EXISTS FOR (moment:Moment) REQUIRE (moment.mind, moment.id) IS UNIQUE
