"""A server's data goes 30 days after it removes the bot, and for no other reason."""

from rules.gametime import DAY, HOUR
from tests.process.kit import assert_whole, seat, wounds
from tests.standin.waiting import until


def servers_in(host, table):
    return {str(server) for (server,) in host.query(f"SELECT server FROM {table}")}


async def let_pass(host, seconds):
    """While the bot is off. It sweeps at each start, and the newly removed server shows when it has."""
    marker = await seat(host)
    assert await host.bot.stop() == 0
    await host.discord.gateway.remove(marker.id)
    host.query("UPDATE departures SET unix_time = unix_time - ?", seconds)
    await host.start()
    await until(lambda: marker.id in servers_in(host, "departures"), "the sweep")


async def test_only_a_server_that_stays_away_for_30_days_is_deleted(host):
    await host.start()
    gateway = host.discord.gateway
    removed, removed_unseen, in_outage, back, back_unseen, present = [await seat(host) for _ in range(6)]
    await removed.gm("character add", name="Zacharias", wounds=5, toughness=3)
    for table in (removed, back, back_unseen):
        await gateway.remove(table.id)
    await gateway.begin_outage(in_outage.id)
    await until(lambda: servers_in(host, "departures") == {removed.id, back.id, back_unseen.id})
    await back.invite()
    del gateway.guilds[removed_unseen.id]

    await let_pass(host, 0)
    gone, kept = {removed.id, removed_unseen.id}, [in_outage, back, back_unseen, present]
    assert servers_in(host, "departures") & (gone | {table.id for table in kept}) == gone | {back_unseen.id}

    await let_pass(host, 30 * DAY - HOUR)
    assert gone <= servers_in(host, "campaigns")

    gateway.guilds[back_unseen.id] = back_unseen.guild
    await let_pass(host, HOUR)
    assert not gone & (servers_in(host, "campaigns") | servers_in(host, "people") | servers_in(host, "departures"))
    await in_outage.invite()
    assert [await wounds(table) for table in kept] == [20] * len(kept)
    assert await host.bot.stop() == 0
    assert b"Zacharias" not in b"".join(file.read_bytes() for file in host.folder.iterdir())
    assert_whole(host.database)
