PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE journal (
    seq       INTEGER PRIMARY KEY AUTOINCREMENT,
    save      INTEGER NOT NULL,
    kind      TEXT NOT NULL,  -- start, answer, adjust, undo, redo
    label     TEXT NOT NULL,
    head      INTEGER,        -- undo, redo: the step that is now the last
    redo      INTEGER,        -- redo: the undo line that one more redo would reverse
    parent    INTEGER,        -- the step that this one follows
    previous  INTEGER,        -- the journal's last line before this one, in this save
    key       TEXT,           -- the prompt's
    answer    TEXT,           -- JSON
    roll      INTEGER,        -- the roll that a throw logged, or corrects
    corrected INTEGER,
    settles   INTEGER,        -- it accepted a result
    adjusting INTEGER,        -- it is part of an adjustment
    outcome   TEXT,           -- the verdict that it led to
    tale      TEXT,           -- its line in the chronicle
    version   INTEGER,        -- of the game's state in the snapshot
    snapshot  BLOB            -- JSON through zlib, where the step ended an action
);
INSERT INTO "journal" VALUES(1,1,'start','Start',NULL,NULL,NULL,NULL,'','null',NULL,0,0,0,'','',1,X'7801AB56CACC2B282D2956B2AAAED5512A4A4D4CA954B24A4BCC294ED5514ACE2FCD2B51B2CA2BCDC9A9050024B20E6A');
INSERT INTO "journal" VALUES(2,1,'answer','Free roll: throw 1 2',NULL,NULL,1,1,'throw','[1, 2]',1,0,0,0,'3','',NULL,NULL);
INSERT INTO "journal" VALUES(3,1,'answer','Free roll: accept 3',NULL,NULL,2,2,'result','"ok"',NULL,0,1,0,'','',1,X'7801AB56CACC2B282D2956B2AAAED5512A4A4D4CA954B22A292A4DD5514ACE2FCD2B51B2CA2BCDC9A9050017A80E1F');
INSERT INTO "journal" VALUES(4,1,'answer','Free roll: throw 6 6 6',NULL,NULL,3,2,'throw','[6, 6, 6]',2,0,0,0,'18','',NULL,NULL);
INSERT INTO "journal" VALUES(5,2,'start','Start',NULL,NULL,NULL,NULL,'','null',NULL,0,0,0,'','',1,X'7801AB56CACC2B282D2956B2AAAED5512A4A4D4CA954B24A4BCC294ED5514ACE2FCD2B51B2CA2BCDC9A9050024B20E6A');
INSERT INTO "journal" VALUES(6,2,'answer','Bonus: 5',NULL,NULL,5,5,'bonus','5',NULL,0,0,0,'','',NULL,NULL);
INSERT INTO "journal" VALUES(7,2,'answer','Target number: 10',NULL,NULL,6,6,'target','10',NULL,0,0,0,'','',NULL,NULL);
INSERT INTO "journal" VALUES(8,2,'answer','Task: throw 3 4',NULL,NULL,7,7,'throw','[3, 4]',3,0,0,0,'SUCCESS','',NULL,NULL);
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "memory" VALUES('open save','2');
CREATE TABLE rolls (
    id          INTEGER PRIMARY KEY,
    save        INTEGER NOT NULL,
    action      TEXT NOT NULL,
    source      TEXT NOT NULL,  -- read, typed, virtual
    first_read  TEXT NOT NULL,  -- a digit a die, before any correction
    dice        TEXT NOT NULL,
    corrected   INTEGER NOT NULL DEFAULT 0,
    outcome     TEXT NOT NULL DEFAULT '',
    accepted_by INTEGER,        -- a journal line
    undone      INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rolls" VALUES(1,1,'Free roll','read','12','12',0,'3',3,0);
INSERT INTO "rolls" VALUES(2,1,'Free roll','read','666','666',0,'18',NULL,0);
INSERT INTO "rolls" VALUES(3,2,'Task','read','34','34',0,'SUCCESS',NULL,0);
CREATE TABLE saves (
    id      INTEGER PRIMARY KEY,
    game    TEXT NOT NULL,
    quick   TEXT NOT NULL,              -- the quick roll's id; '' for a whole game
    summary TEXT NOT NULL,
    latest  INTEGER NOT NULL DEFAULT 0  -- its last line in the journal
);
INSERT INTO "saves" VALUES(1,'free','roll','Free roll',4);
INSERT INTO "saves" VALUES(2,'lads','task','Task',8);
CREATE INDEX saves_by_game ON saves (game, quick, latest);
CREATE INDEX rolls_by_acceptance ON rolls (save, accepted_by) WHERE NOT undone;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('journal',8);
COMMIT;
