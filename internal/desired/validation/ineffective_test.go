package validation_test

import (
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

func TestIneffective(t *testing.T) {
	for _, c := range []struct{ spec, minecraft, says string }{
		{`properties: {motd: x, max-players: 5, pvp: false, difficulty: 3, hardcore: "TRUE", level-seed: 1}`, "26.2", ""},
		{`properties: {spawn-animals: false, pvp: false, allow-nether: false}`, "1.21.1", ""},
		{`properties: {spawn-animals: false, status-heartbeat-interval: 1}`, "", ""},
		{`properties: {max-player: 5}`, "", "write max-players"},
		{`properties: {viewDistance: 5}`, "26.2", "write view-distance"},
		{`properties: {whitelist: true}`, "26.2", "write white-list"},
		{`properties: {snooper-enabled: true}`, "26.2", "correct or remove"},
		{`properties: {snooper-enabled: true}`, "27.1", "check that 27.1 has it"},
		{`properties: {white-list: "yes"}`, "26.2", "true or false"},
		{`properties: {max-players: 2.5}`, "26.2", "whole number"},
		{`properties: {difficulty: Hard}`, "26.2", "peaceful, easy, normal or hard"},
		{`properties: {max-tick-time: -1}`, "1.21.4", "spigot.yml"},
		{`properties: {spawn-npcs: false}`, "1.21.4", "bukkit.yml"},
		{`properties: {management-server-enabled: true}`, "1.21.8", "from Minecraft 1.21.9"},
		{`properties: {allow-nether: false}`, "1.21.9", "misc.enable-nether"},
		{`{properties: {spawn-monsters: false}, rcon: {enabled: false}}`, "1.21.10", "/gamerule spawnMonsters false"},
		{`{properties: {spawn-monsters: false}, rcon: {enabled: false}}`, "1.21.11", "/gamerule spawn_monsters false"},
		{`{properties: {difficulty: 3}, rcon: {enabled: false}}`, "1.20.4", "/difficulty hard"},
		{`files: [{path: world/paper-world.yml}]`, "1.21.11", ""},
		{`files: [{path: world/paper-world.yml}]`, "26.2", "world/dimensions/minecraft/overworld/paper-world.yml"},
	} {
		var spec v1alpha1.PaperMCServerSpec
		decode(t, &spec, c.spec)
		minecraft, _ := version.ParseMinecraft(c.minecraft)
		notes := validation.Ineffective(&spec, minecraft)
		if c.says == "" && len(notes) > 0 || c.says != "" && (len(notes) != 1 || !strings.Contains(notes[0].Message, c.says)) {
			t.Errorf("%s on %q: got %v, want %q", c.spec, c.minecraft, notes, c.says)
		}
	}
}
