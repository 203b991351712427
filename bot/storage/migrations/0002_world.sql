-- The new tables. `bot.storage.upgrade` then moves the records into them, and drops the `old_` ones.
CREATE TABLE old_campaigns AS SELECT * FROM campaigns;
DROP TABLE campaigns;
DROP INDEX secret_history;
DROP INDEX long_orders_by_campaign;
ALTER TABLE history RENAME TO old_history;
ALTER TABLE undo RENAME TO old_undo;
ALTER TABLE long_orders RENAME TO old_long_orders;

-- Channel 0 is the campaign of the whole server. One with no server is deleted, and its rows are being cleared.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    server INTEGER,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    world TEXT NOT NULL,
    gms TEXT NOT NULL,
    board_channel INTEGER,
    board_message INTEGER,
    UNIQUE (server, channel)
);

-- An entry with neither account is a plain undo or redo. It shows only as the `reversal` of the entry that it marks.
CREATE TABLE history (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    person INTEGER NOT NULL,
    by_gm INTEGER NOT NULL,
    unix_time INTEGER NOT NULL,
    game_time INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    reversal INTEGER,
    public_account TEXT,
    gm_account TEXT,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;
CREATE INDEX secret_history ON history (campaign, number) WHERE gm_account IS NOT NULL;

-- Each character's own index into history. A part is kept here only if its entry had no room for it.
CREATE TABLE concerns (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character INTEGER NOT NULL,
    number INTEGER NOT NULL,
    is_public INTEGER NOT NULL,
    is_subject INTEGER NOT NULL,
    public_part TEXT,
    gm_part TEXT,
    PRIMARY KEY (campaign, character, number)
) WITHOUT ROWID;

-- A stack. `patch` holds what a change overwrote or, once it is undone, what the undo overwrote.
-- `takes_back` is the history number of the older change that this one took back.
CREATE TABLE undo (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    depth INTEGER NOT NULL,
    history_number INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    rolled INTEGER NOT NULL,
    takes_back INTEGER,
    patch TEXT NOT NULL,
    PRIMARY KEY (campaign, depth)
) WITHOUT ROWID;

-- Orders too long for a button to carry. The button holds `id`, and `position` says which are the oldest.
CREATE TABLE long_orders (
    position INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    unix_time INTEGER NOT NULL,
    payload TEXT NOT NULL,
    UNIQUE (campaign, id)
);

-- The one file of each campaign that waits for Confirm or Cancel. It holds its players' Discord ids.
CREATE TABLE pending_imports (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    unix_time INTEGER NOT NULL,
    file TEXT NOT NULL
);

-- Boards that have stopped, until their messages say so. They outlast their campaigns.
CREATE TABLE stopped_boards (
    channel INTEGER NOT NULL,
    message INTEGER PRIMARY KEY,
    why TEXT NOT NULL,
    moved_to INTEGER,
    unix_time INTEGER NOT NULL
);

-- What decides how long a server's data is kept. `has_bot` is whether the bot user was a member when last seen.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    last_used INTEGER NOT NULL DEFAULT 0,
    has_bot INTEGER NOT NULL DEFAULT 0,
    removed_at INTEGER
);
INSERT INTO servers (id, last_used, removed_at) SELECT server, unix_time, unix_time FROM departures;
INSERT OR IGNORE INTO servers (id, last_used) SELECT server, strftime('%s', 'now') FROM old_campaigns;
DROP TABLE departures;
