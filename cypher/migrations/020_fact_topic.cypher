// Derived Facts are rewritten a topic at a time; authored ones share the topic 'authored'.
CREATE INDEX edward_fact_topic IF NOT EXISTS FOR (fact:Fact) ON (fact.mind, fact.topic)
