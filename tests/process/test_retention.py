"""A server's data goes 30 days after it removes the bot, and never while it is in use."""

from rules.gametime import DAY, HOUR
from tests.process.kit import assert_whole, seat, wounds
from tests.standin.payloads import snowflake
from tests.standin.table import Table
from tests.standin.waiting import until


def servers_in(host, table):
    return {str(server) for (server,) in host.query(f"SELECT server FROM {table}")}


def departed(host):
    return {str(id) for (id,) in host.query("SELECT id FROM servers WHERE removed_at")}


async def let_pass(host, seconds):
    """While the bot is off. It sweeps at each start, and a member that it then misses shows when it has."""
    assert await host.bot.stop() == 0
    marker = snowflake()
    host.query("INSERT INTO servers (id, has_bot) VALUES (?, 1)", marker)
    host.query("UPDATE servers SET removed_at = removed_at - ?1, last_used = last_used - ?1", seconds)
    host.query("UPDATE history SET unix_time = unix_time - ?", seconds)
    await host.start()
    await until(lambda: marker in departed(host), "the sweep")


async def test_only_a_server_that_stays_away_for_30_days_is_deleted(host):
    await host.start()
    gateway = host.discord.gateway
    removed, removed_unseen, in_outage, back, back_unseen, present = [await seat(host) for _ in range(6)]
    await removed.gm("character add", name="Zacharias", wounds=5, toughness=3)
    await let_pass(host, 0)
    earlier = departed(host)
    for table in (removed, back, back_unseen):
        await gateway.remove(table.id)
    await gateway.begin_outage(in_outage.id)
    await until(lambda: departed(host) - earlier == {removed.id, back.id, back_unseen.id})
    await back.invite()
    del gateway.guilds[removed_unseen.id]

    await let_pass(host, 0)
    gone, kept = {removed.id, removed_unseen.id}, [in_outage, back, back_unseen, present]
    assert departed(host) & (gone | {table.id for table in kept}) == gone | {back_unseen.id}

    await let_pass(host, 30 * DAY - HOUR)
    assert gone <= servers_in(host, "campaigns")

    gateway.guilds[back_unseen.id] = back_unseen.guild
    await let_pass(host, HOUR)
    await until(lambda: not gone & (servers_in(host, "campaigns") | servers_in(host, "people") | departed(host)))
    await until(lambda: not host.query("SELECT 1 FROM campaigns WHERE server IS NULL"))
    await in_outage.invite()
    assert [await wounds(table) for table in kept] == [20] * len(kept)
    assert await host.bot.stop() == 0
    assert b"Zacharias" not in b"".join(file.read_bytes() for file in host.folder.iterdir())
    assert_whole(host.database)


async def test_a_server_without_the_bot_user_is_kept_while_anyone_so_much_as_looks(host):
    await host.start()
    watched, idle = Table(host.discord), Table(host.discord)
    for table in (watched, idle):
        await table.gm("character add", name="Hans", wounds=20, toughness=3)
    await let_pass(host, 360 * DAY)
    await watched.ann("party")
    await let_pass(host, 5 * DAY)
    await until(lambda: idle.id not in servers_in(host, "campaigns"), "the sweep")
    assert await wounds(watched) == 20
