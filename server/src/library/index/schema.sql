-- `session` is empty unless the log is a store of many. `card` and `summary` are JSON.
CREATE TABLE logs (
  id INTEGER PRIMARY KEY,
  path BLOB NOT NULL,
  session TEXT NOT NULL,
  stamp TEXT NOT NULL DEFAULT '',
  card TEXT,
  summary TEXT,
  UNIQUE (path, session)
);

-- Apart from `logs`, so that a listing reads none of it.
CREATE TABLE texts (log INTEGER PRIMARY KEY, text TEXT NOT NULL, places TEXT NOT NULL);

-- It only narrows a search down to the texts that hold all of a query's trigrams.
CREATE VIRTUAL TABLE trigrams USING fts5 (
  text, tokenize = trigram, detail = none, content = '', contentless_delete = 1
);

CREATE TABLE touches (
  log INTEGER NOT NULL,
  file TEXT NOT NULL,
  is_edit INTEGER NOT NULL,
  agent INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  PRIMARY KEY (log, file)
) WITHOUT ROWID;

CREATE INDEX touches_by_file ON touches (file);
