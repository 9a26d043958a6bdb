-- Wagers and moves become rows, and starting again gets its place among the rounds.
-- Running totals, computer players, tournaments and exams arrive.

DROP INDEX plays_by_player;
DROP INDEX mistakes_by_player;
DROP INDEX restarts_by_player;
ALTER TABLE plays RENAME TO old_plays;
ALTER TABLE restarts RENAME TO old_restarts;

-- One seat's part in a round.
CREATE TABLE plays (
    round_id INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    seed TEXT,  -- NULL if the bet was not a person's own
    PRIMARY KEY (round_id, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE wagers (
    round_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    wager TEXT NOT NULL,
    stake INTEGER NOT NULL,
    paid INTEGER,  -- at settlement, a returned stake included
    PRIMARY KEY (round_id, seat, wager),
    FOREIGN KEY (round_id, seat) REFERENCES plays
) STRICT, WITHOUT ROWID;

-- A seat's moves in order, with what the coach made of each but a declaration. Costs are averages, against `best`.
CREATE TABLE moves (
    round_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    move TEXT,  -- NULL while the seat has only been advised
    by_clock INTEGER NOT NULL,
    advice_shown TEXT,  -- 'hint' or 'warning'
    first_choice TEXT,  -- before any warning; NULL if the clock chose
    best TEXT,
    may_exchange INTEGER NOT NULL,  -- it was on offer, and the balance covered it
    raise_value INTEGER NOT NULL,
    forfeit INTEGER NOT NULL,  -- the jackpot prize that only a raise keeps
    choice_cost REAL NOT NULL,
    move_cost REAL NOT NULL,
    PRIMARY KEY (round_id, seat, step),
    FOREIGN KEY (round_id, seat) REFERENCES plays
) STRICT, WITHOUT ROWID;

-- Each settled play summed up, by player, so that history and the review read one run of the file.
CREATE TABLE results (
    player_id INTEGER NOT NULL REFERENCES players,
    round_id INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    ante INTEGER NOT NULL,
    with_jackpot INTEGER NOT NULL,
    hand BLOB NOT NULL,
    dealer BLOB NOT NULL,
    net INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    side_bets INTEGER NOT NULL,  -- their net, had the best moves been made
    move_cost REAL NOT NULL,
    choices INTEGER NOT NULL,
    wrong_choices INTEGER NOT NULL,
    worst_choice REAL NOT NULL,  -- its cost
    PRIMARY KEY (player_id, round_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mistakes_by_player ON results (player_id, round_id) WHERE wrong_choices > 0;
CREATE INDEX mistakes_by_cost ON results (player_id, worst_choice, round_id) WHERE wrong_choices > 0;

-- Running sums of `results`, so that a long history is reviewed as quickly as a short one.
CREATE TABLE totals (
    player_id INTEGER NOT NULL,
    rules_id INTEGER NOT NULL,
    ante INTEGER NOT NULL,
    with_jackpot INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    net INTEGER NOT NULL,
    side_bets INTEGER NOT NULL,
    move_cost REAL NOT NULL,
    choices INTEGER NOT NULL,
    wrong_choices INTEGER NOT NULL,
    PRIMARY KEY (player_id, rules_id, ante, with_jackpot)
) STRICT, WITHOUT ROWID;

-- A player's results, 250 rounds to a row. `low` and `high` are the extremes of `net` on the way.
CREATE TABLE stretches (
    player_id INTEGER NOT NULL,
    played INTEGER NOT NULL,  -- the player's rounds before it
    rounds INTEGER NOT NULL,
    net INTEGER NOT NULL,
    low INTEGER NOT NULL,
    high INTEGER NOT NULL,
    PRIMARY KEY (player_id, played)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER sum_up AFTER INSERT ON results BEGIN
    INSERT INTO totals VALUES (
        NEW.player_id, NEW.rules_id, NEW.ante, NEW.with_jackpot,
        1, NEW.net, NEW.side_bets, NEW.move_cost, NEW.choices, NEW.wrong_choices
    ) ON CONFLICT DO UPDATE SET
        rounds = rounds + 1, net = net + NEW.net, side_bets = side_bets + NEW.side_bets,
        move_cost = move_cost + NEW.move_cost, choices = choices + NEW.choices,
        wrong_choices = wrong_choices + NEW.wrong_choices;
    INSERT INTO stretches VALUES (
        NEW.player_id,
        coalesce((
            SELECT played + rounds / 250 * 250 FROM stretches WHERE player_id = NEW.player_id ORDER BY played DESC
        ), 0),
        1, NEW.net, NEW.net, NEW.net
    ) ON CONFLICT DO UPDATE SET
        rounds = rounds + 1, net = net + NEW.net, low = min(low, net + NEW.net), high = max(high, net + NEW.net);
END;

CREATE TABLE restarts (
    player_id INTEGER NOT NULL REFERENCES players,
    round_id INTEGER NOT NULL,  -- the player's last before it
    played INTEGER NOT NULL,  -- how many they had played
    balance INTEGER NOT NULL,  -- what was left
    granted INTEGER NOT NULL,
    restarted_at REAL NOT NULL
) STRICT;
CREATE INDEX restarts_by_player ON restarts (player_id, round_id);

-- A computer player has no chair, so the table never waits for it. Its account is one of the house's.
CREATE TABLE computers (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    UNIQUE (table_id, seat)
) STRICT;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    table_id TEXT UNIQUE REFERENCES tables ON DELETE SET NULL,  -- until its result is put away
    rules_id INTEGER NOT NULL REFERENCES rules,
    rules_after_id INTEGER NOT NULL REFERENCES rules,  -- what the table then goes back to
    hands INTEGER NOT NULL,
    started_at REAL NOT NULL
) STRICT;

-- An entrant plays as a player of its own, on the house's chips, so no bankroll or history takes in a tournament.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY REFERENCES players,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players,  -- NULL for a computer player
    conceded INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, seat)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player_id, tournament_id);

CREATE TEMP TABLE old_players AS SELECT * FROM players;
DROP TABLE players;
CREATE TABLE players (
    id INTEGER PRIMARY KEY REFERENCES accounts,
    kind TEXT NOT NULL CHECK (kind IN ('terminal', 'browser', 'computer', 'entrant')),
    name TEXT NOT NULL,
    profile TEXT UNIQUE,  -- a terminal player's name, case-folded
    auto_declare INTEGER NOT NULL DEFAULT 1,
    coach TEXT NOT NULL DEFAULT 'warn',
    created_at REAL NOT NULL
) STRICT;
INSERT INTO players SELECT * FROM old_players;
DROP TABLE old_players;

-- `raise_total` was summed over the dealer's 163,185 hands. `gap` is what the better play gains on average.
CREATE TEMP VIEW coached AS
SELECT *, abs(raise_total + (ante + forfeit) * 163185.0) / 163185 AS gap FROM old_plays;

INSERT INTO plays SELECT round_id, seat, player_id, seed FROM old_plays;

INSERT INTO wagers
SELECT * FROM (
    SELECT round_id, seat, column1,
        CASE column1 WHEN 'ante' THEN ante WHEN 'bonus' THEN bonus WHEN 'jackpot' THEN jackpot
            ELSE 2 * ante * (decision IS 'raise') END AS stake,
        CASE column1 WHEN 'ante' THEN ante_paid WHEN 'bonus' THEN bonus_paid WHEN 'jackpot' THEN jackpot_paid
            ELSE raise_paid END AS paid
    FROM old_plays CROSS JOIN (VALUES ('ante'), ('bonus'), ('jackpot'), ('raise'))
) WHERE stake > 0 OR paid != 0;

-- One flag said that the clock had made either move. After a first choice and a declaration, it goes to the latter.
INSERT INTO moves
SELECT round_id, seat, 0, decision, by_clock AND (first_choice IS NULL OR declaration IS NULL), advice_shown,
    first_choice, best, 0, CAST(round(raise_total / 163185) AS INTEGER), forfeit,
    iif(first_choice != best, gap, 0.0), iif(decision != best, gap, 0.0)
FROM coached WHERE best IS NOT NULL;

INSERT INTO moves
SELECT round_id, seat, 1, declaration, by_clock AND first_choice IS NOT NULL, NULL, NULL, NULL, 0, 0, 0, 0.0, 0.0
FROM old_plays WHERE declaration IS NOT NULL;

INSERT INTO results
SELECT player_id, round_id, seat, rules_id, ante, jackpot > 0,
    substr(deck, 1 + 5 * (SELECT count(*) FROM plays WHERE round_id = coached.round_id AND seat < coached.seat), 5),
    substr(deck, 1 + 5 * (SELECT count(*) FROM plays WHERE round_id = coached.round_id), 5),
    net, balance,
    jackpot_paid + bonus_paid - jackpot - bonus + forfeit * ((best = 'raise') - (decision = 'raise')),
    iif(decision != best, gap, 0.0), first_choice IS NOT NULL, coalesce(first_choice != best, 0),
    iif(first_choice != best, gap, 0.0)
FROM coached CROSS JOIN rounds ON rounds.id = round_id WHERE settled_at IS NOT NULL ORDER BY round_id;

-- A player's nth restart is their nth grant in the ledger, whose order doesn't depend on the computer's clock.
INSERT INTO restarts
SELECT player_id,
    coalesce((
        SELECT round_id FROM transfers WHERE id < grant_id AND source = player_id AND reason = 'bet'
        ORDER BY id DESC LIMIT 1
    ), 0),
    0, balance, granted, restarted_at
FROM (SELECT *, row_number() OVER (PARTITION BY player_id ORDER BY rowid) AS nth FROM old_restarts)
LEFT JOIN (
    SELECT id AS grant_id, target AS player_id, row_number() OVER (PARTITION BY target ORDER BY id) AS nth
    FROM transfers WHERE reason = 'start again'
) USING (player_id, nth);

UPDATE restarts SET played = counted.played FROM (
    SELECT id, sum((SELECT count(*) FROM results WHERE player_id = player AND round_id BETWEEN first AND last))
        OVER (PARTITION BY player ORDER BY last, id) AS played
    FROM (
        SELECT rowid AS id, player_id AS player, round_id AS last,
            lag(round_id + 1, 1, 0) OVER (PARTITION BY player_id ORDER BY round_id, rowid) AS first
        FROM restarts
    )
) AS counted WHERE restarts.rowid = counted.id;

DROP VIEW coached;
DROP TABLE old_plays;
DROP TABLE old_restarts;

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
