// Counts all nodes and all edges, from the store's own tallies.
CALL () { MATCH (node) RETURN count(node) AS nodes }
CALL () { MATCH ()-[edge]->() RETURN count(edge) AS edges }
RETURN nodes, edges
