-- How long a drill's questions take.
CREATE TABLE drill_times (
    drill_id INTEGER PRIMARY KEY REFERENCES drills,
    shown_at REAL NOT NULL,  -- when the open step was last put
    seconds REAL NOT NULL DEFAULT 0,  -- spent on the question's earlier steps
    recent_seconds TEXT NOT NULL DEFAULT '[]'  -- JSON, for the latest questions, oldest first
) STRICT;

-- One sitting of an exam paper.
CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    role TEXT NOT NULL,
    strategy TEXT NOT NULL,  -- as in `drills`
    rules TEXT NOT NULL,  -- JSON
    paper INTEGER NOT NULL,  -- the seed of its questions
    attempt INTEGER NOT NULL,  -- at this paper, from 1
    name TEXT NOT NULL,  -- for the result sheet
    started_at REAL NOT NULL,
    seconds REAL  -- NULL until it is over
) STRICT;
CREATE INDEX exams_by_player ON exams (player_id);

CREATE TABLE exam_questions (
    exam_id INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    number INTEGER NOT NULL,
    puzzle TEXT NOT NULL,  -- JSON
    asked_at REAL NOT NULL,
    answer TEXT,
    seconds REAL,
    PRIMARY KEY (exam_id, number)
) STRICT;
