// Finds the Concepts that changed since a version, and the unsettled ones (version -1).
CREATE INDEX edward_concept_version IF NOT EXISTS FOR (concept:Concept) ON (concept.mind, concept.version)
