// An index that is behind reads the lines of later revisions.
CREATE INDEX edward_line_revision IF NOT EXISTS FOR (line:Line) ON (line.mind, line.revision)
