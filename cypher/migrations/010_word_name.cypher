// What the user decided about a word: its alias, importance or state.
CREATE CONSTRAINT edward_word_name IF NOT EXISTS FOR (word:Word) REQUIRE (word.mind, word.name) IS UNIQUE
