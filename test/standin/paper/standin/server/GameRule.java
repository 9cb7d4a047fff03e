package standin.server;

import java.util.List;

/** A game rule, with its names before and from 1.21.11. */
record GameRule(String oldName, String newName, String initial, String since) {
    static final List<GameRule> ALL = List.of(
            new GameRule("pvp", "pvp", "true", "1.21.9"),
            new GameRule("spawnMonsters", "spawn_monsters", "true", "1.21.9"),
            new GameRule("commandBlocksEnabled", "command_blocks_work", "true", "1.21.9"),
            new GameRule("allowEnteringNetherUsingPortals", "allow_entering_nether_using_portals", "true", "1.21.9"),
            new GameRule("keepInventory", "keep_inventory", "false", "1"),
            new GameRule("mobGriefing", "mob_griefing", "true", "1"),
            new GameRule("doDaylightCycle", "advance_time", "true", "1"),
            new GameRule("doWeatherCycle", "advance_weather", "true", "1"),
            new GameRule("doMobSpawning", "spawn_mobs", "true", "1"),
            new GameRule("doInsomnia", "spawn_phantoms", "true", "1"),
            new GameRule("doMobLoot", "mob_drops", "true", "1"),
            new GameRule("doTileDrops", "block_drops", "true", "1"),
            new GameRule("announceAdvancements", "show_advancement_messages", "true", "1"),
            new GameRule("spawnRadius", "respawn_radius", "10", "1"));

    /** Returns null unless this Minecraft has a rule of that name. */
    static GameRule named(String name, Build build) {
        for (GameRule rule : ALL) {
            if (build.atLeast(rule.since) && rule.name(build).equals(name)) {
                return rule;
            }
        }
        return null;
    }

    String name(Build build) {
        return build.atLeast("1.21.11") ? newName : oldName;
    }

    boolean takes(String value) {
        return value.matches(initial.matches("\\d+") ? "-?\\d{1,9}" : "true|false");
    }
}
