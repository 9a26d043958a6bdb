-- Format 1. Amounts are whole cents; `*_at` is Unix time; `*_tick` is on the clock of `uptime`.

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
    kind TEXT NOT NULL CHECK (kind IN ('terminal', 'browser')),
    name TEXT NOT NULL,
    profile TEXT UNIQUE,  -- a terminal player's name, case-folded
    auto_declare INTEGER NOT NULL DEFAULT 1,
    coach TEXT NOT NULL DEFAULT 'warn',
    created_at REAL NOT NULL
) STRICT;

CREATE TABLE restarts (
    player_id INTEGER NOT NULL REFERENCES players,
    balance INTEGER NOT NULL,  -- what was left
    granted INTEGER NOT NULL,
    restarted_at REAL NOT NULL
) STRICT;
CREATE INDEX restarts_by_player ON restarts (player_id);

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
    seed TEXT NOT NULL,
    ante INTEGER NOT NULL,
    jackpot INTEGER NOT NULL,
    bonus INTEGER NOT NULL,
    decision TEXT,
    declaration TEXT,
    by_clock INTEGER NOT NULL DEFAULT 0,
    ante_paid INTEGER,  -- these four are set at settlement
    raise_paid INTEGER,
    jackpot_paid INTEGER,
    bonus_paid INTEGER,
    staked INTEGER GENERATED ALWAYS AS (ante + 2 * ante * (decision IS 'raise') + jackpot + bonus),
    net INTEGER GENERATED ALWAYS AS (ante_paid + raise_paid + jackpot_paid + bonus_paid - staked),
    balance INTEGER,  -- the player's, after settlement
    advice_shown TEXT,  -- 'hint' or 'warning'
    first_choice TEXT,  -- before any warning; NULL if the clock chose
    best TEXT,
    -- The net of ante and raise, summed over the dealer's 163,185 hands. Whole, but it can pass 64 bits.
    raise_total REAL,
    forfeit INTEGER,  -- the jackpot prize that a fold gives up
    PRIMARY KEY (round_id, seat)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX plays_by_player ON plays (player_id, round_id);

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
CREATE INDEX mistakes_by_player ON plays (player_id, round_id) WHERE first_choice != best AND ante_paid IS NOT NULL;
