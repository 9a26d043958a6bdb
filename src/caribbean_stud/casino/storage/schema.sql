-- A new file. Amounts are whole cents; `*_at` is Unix time; `*_tick` is on the clock of `uptime`.

CREATE TABLE casino (id TEXT NOT NULL) STRICT;
INSERT INTO casino VALUES (lower(hex(randomblob(4))));

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('house', 'stakes', 'meter', 'player')),
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 OR kind = 'house')
) STRICT;
INSERT INTO accounts (id, kind) VALUES (1, 'house'), (2, 'stakes');

-- Each row is both entries: a debit of `source` and a credit of `target`.
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES accounts,
    target INTEGER NOT NULL REFERENCES accounts,
    cents INTEGER NOT NULL CHECK (cents > 0),
    reason TEXT NOT NULL,
    round_id INTEGER REFERENCES rounds
) STRICT;

CREATE TRIGGER post_transfer AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.cents WHERE id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.cents WHERE id = NEW.target;
END;

CREATE TABLE meters (
    id INTEGER PRIMARY KEY REFERENCES accounts,
    jackpot TEXT NOT NULL UNIQUE,
    deals INTEGER NOT NULL DEFAULT 0  -- how many deals have added to it
) STRICT;

CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL UNIQUE,
    meter_id INTEGER REFERENCES meters
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY REFERENCES accounts,
    kind TEXT NOT NULL CHECK (kind IN ('terminal', 'browser', 'computer', 'entrant')),
    name TEXT NOT NULL,
    profile TEXT UNIQUE,  -- a terminal player's name, case-folded
    auto_declare INTEGER NOT NULL DEFAULT 1,
    coach TEXT NOT NULL DEFAULT 'warn',
    created_at REAL NOT NULL
) STRICT;

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    expires_at REAL  -- set for a one-use link
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_player ON tokens (player_id) WHERE expires_at IS NOT NULL;

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    rules_id INTEGER NOT NULL REFERENCES rules,
    host_id INTEGER NOT NULL REFERENCES players,
    clock_seconds INTEGER NOT NULL,
    secret BLOB NOT NULL,  -- for the next deal
    open_round INTEGER REFERENCES rounds,
    last_round INTEGER REFERENCES rounds,
    version INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- One chair a player, so one open round at most.
CREATE TABLE chairs (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    table_id TEXT NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL CHECK (seat BETWEEN 1 AND 7),
    sitting_out INTEGER NOT NULL DEFAULT 0,
    seen_tick REAL NOT NULL,
    UNIQUE (table_id, seat)
) STRICT;

-- Made at the first bet. `deck` is set at the deal, `settled_at` and the meter at settlement.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    rules_id INTEGER NOT NULL REFERENCES rules,
    secret BLOB NOT NULL,
    commitment BLOB NOT NULL,
    deck BLOB,
    dealt_tick REAL,
    meter_deals INTEGER,  -- the meter's count after this deal, if the round has a jackpot bet
    settled_at REAL,
    meter_before INTEGER,
    meter_top_up INTEGER,
    meter_after INTEGER
) STRICT;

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

-- Seconds for which some program has been running a table.
CREATE TABLE uptime (tick REAL NOT NULL, ticked_at REAL NOT NULL) STRICT;
INSERT INTO uptime VALUES (0, 0);

-- One player's score at one drill, and the question that they are on. Nothing here refers to the ledger.
CREATE TABLE drills (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    drill TEXT NOT NULL,
    strategy TEXT NOT NULL,  -- what raise or fold is marked against; '' for the dealer's drills
    answered INTEGER NOT NULL DEFAULT 0,
    correct INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    recent TEXT NOT NULL DEFAULT '',  -- the latest results as 1s and 0s, oldest first
    queued_round INTEGER NOT NULL DEFAULT 0,  -- mistakes at the table up to this round have gone to `retries`
    question INTEGER NOT NULL DEFAULT 0,  -- its number
    puzzle TEXT,  -- JSON
    answers TEXT NOT NULL DEFAULT '[]',  -- JSON, one for each step so far
    UNIQUE (player_id, drill, strategy)
) STRICT;

-- Decisions that come back until they are got right.
CREATE TABLE retries (
    drill_id INTEGER NOT NULL REFERENCES drills,
    cards TEXT NOT NULL,  -- the hand, sorted, then the upcard
    source TEXT NOT NULL CHECK (source IN ('table', 'drill')),
    due INTEGER NOT NULL,  -- a question's number
    PRIMARY KEY (drill_id, cards)
) STRICT, WITHOUT ROWID;
CREATE INDEX retries_by_due ON retries (drill_id, due);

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
