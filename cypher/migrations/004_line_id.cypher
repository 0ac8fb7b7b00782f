// A line's id is unique in its mind.
CREATE CONSTRAINT edward_line_id IF NOT EXISTS FOR (line:Line) REQUIRE (line.mind, line.id) IS UNIQUE
