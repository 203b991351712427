-- The only table that holds Discord user ids. Everything else points here, so forgetting someone is one delete.
CREATE TABLE people (
    server INTEGER NOT NULL,
    discord_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (server, discord_id)
) WITHOUT ROWID;

-- Channel 0 is the campaign of the whole server.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    now INTEGER NOT NULL,
    settings TEXT NOT NULL,
    gms TEXT NOT NULL,
    board_channel INTEGER,
    board_message INTEGER,
    UNIQUE (server, channel)
);

CREATE TABLE characters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) WITHOUT ROWID;

-- Either line may be empty. `concerns` lists character ids, each between spaces.
CREATE TABLE history (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    person INTEGER NOT NULL,
    unix_time INTEGER NOT NULL,
    game_time INTEGER NOT NULL,
    concerns TEXT NOT NULL,
    public_line TEXT NOT NULL,
    gm_line TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;
CREATE INDEX secret_history ON history (campaign, number) WHERE gm_line != '';

-- A stack. `patch` holds what a change overwrote or, once it is undone, what the undo overwrote.
CREATE TABLE undo (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    depth INTEGER NOT NULL,
    history_number INTEGER NOT NULL,
    rolled INTEGER NOT NULL,
    patch TEXT NOT NULL,
    PRIMARY KEY (campaign, depth)
) WITHOUT ROWID;

-- Orders too long for a button to carry.
CREATE TABLE long_orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    unix_time INTEGER NOT NULL,
    payload TEXT NOT NULL
);
CREATE INDEX long_orders_by_campaign ON long_orders (campaign);

CREATE TABLE departures (
    server INTEGER PRIMARY KEY,
    unix_time INTEGER NOT NULL
);

CREATE TABLE synced_commands (
    application INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
