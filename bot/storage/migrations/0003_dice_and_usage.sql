-- `dice` holds what a step's combat rounds threw, so that `/undo character:` can run them again.
ALTER TABLE undo ADD COLUMN is_import INTEGER NOT NULL DEFAULT 0;
ALTER TABLE undo ADD COLUMN dice TEXT NOT NULL DEFAULT '[]';
UPDATE undo SET is_import = 1 WHERE EXISTS (
    SELECT 1 FROM history WHERE campaign = undo.campaign AND number = undo.history_number
    AND public_account GLOB '{"headline":"Campaign imported"*');

-- Format 1 did not save who undid a step. It may have been the GM, so mark it as one that no player may reverse.
UPDATE undo SET rolled = 1 WHERE undone AND EXISTS (
    SELECT 1 FROM history WHERE campaign = undo.campaign AND number = undo.history_number AND reversal IS NULL);

-- For deleting a campaign's oldest history.
CREATE INDEX concerns_by_number ON concerns (campaign, number);

-- The bytes that each campaign's undo steps and history take, kept up to date by the triggers below.
-- A row counts as its text, and 50 bytes for its numbers and its index.
CREATE TABLE usage (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    undo INTEGER NOT NULL DEFAULT 0,
    history INTEGER NOT NULL DEFAULT 0
);
INSERT INTO usage SELECT id,
    (SELECT total(50 + length(CAST(patch || dice AS BLOB))) FROM undo WHERE campaign = c.id),
    (SELECT total(50 + length(CAST(ifnull(public_account, '') || ifnull(gm_account, '') AS BLOB)))
        FROM history WHERE campaign = c.id)
    + (SELECT total(50 + length(CAST(ifnull(public_part, '') || ifnull(gm_part, '') AS BLOB)))
        FROM concerns WHERE campaign = c.id)
FROM campaigns AS c;

CREATE TRIGGER campaign_added AFTER INSERT ON campaigns BEGIN
    INSERT INTO usage (campaign) VALUES (new.id);
END;
CREATE TRIGGER step_added AFTER INSERT ON undo BEGIN
    UPDATE usage SET undo = undo + 50 + length(CAST(new.patch || new.dice AS BLOB)) WHERE campaign = new.campaign;
END;
CREATE TRIGGER step_reversed AFTER UPDATE OF patch ON undo BEGIN
    UPDATE usage SET undo = undo + length(CAST(new.patch AS BLOB)) - length(CAST(old.patch AS BLOB))
    WHERE campaign = new.campaign;
END;
CREATE TRIGGER step_deleted AFTER DELETE ON undo BEGIN
    UPDATE usage SET undo = undo - 50 - length(CAST(old.patch || old.dice AS BLOB)) WHERE campaign = old.campaign;
END;
CREATE TRIGGER entry_added AFTER INSERT ON history BEGIN
    UPDATE usage
    SET history = history + 50 + length(CAST(ifnull(new.public_account, '') || ifnull(new.gm_account, '') AS BLOB))
    WHERE campaign = new.campaign;
END;
CREATE TRIGGER entry_deleted AFTER DELETE ON history BEGIN
    UPDATE usage
    SET history = history - 50 - length(CAST(ifnull(old.public_account, '') || ifnull(old.gm_account, '') AS BLOB))
    WHERE campaign = old.campaign;
END;
CREATE TRIGGER concern_added AFTER INSERT ON concerns BEGIN
    UPDATE usage
    SET history = history + 50 + length(CAST(ifnull(new.public_part, '') || ifnull(new.gm_part, '') AS BLOB))
    WHERE campaign = new.campaign;
END;
CREATE TRIGGER concern_deleted AFTER DELETE ON concerns BEGIN
    UPDATE usage
    SET history = history - 50 - length(CAST(ifnull(old.public_part, '') || ifnull(old.gm_part, '') AS BLOB))
    WHERE campaign = old.campaign;
END;
