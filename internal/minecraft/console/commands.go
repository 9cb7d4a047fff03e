package console

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Commands carry their namespace, because plugins take over the plain names.

// ErrSaveFailed is returned by Save when the server could not write the world.
var ErrSaveFailed = errors.New("the server was unable to save the game: check that its volume has room")

// Players returns the number of players online.
func (c *Conn) Players(ctx context.Context) (int, error) {
	reply, err := c.Run(ctx, "minecraft:list")
	if err != nil {
		return 0, err
	}
	return parsePlayers(reply)
}

// Plugins lists the plugins that Paper knows. One whose descriptor it could not read is absent.
func (c *Conn) Plugins(ctx context.Context) ([]Plugin, error) {
	reply, err := c.Run(ctx, "bukkit:plugins")
	if err != nil {
		return nil, err
	}
	return parsePlugins(reply)
}

// Announce shows text to every player, on one line. Selectors and formatting codes in it have no effect.
func (c *Conn) Announce(ctx context.Context, text string) error {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, StripColors(text))
	var command strings.Builder
	command.WriteString("minecraft:tellraw @a ")
	encoder := json.NewEncoder(&command)
	encoder.SetEscapeHTML(false)
	component := struct {
		Text  string `json:"text"`
		Color string `json:"color"`
	}{plain, "yellow"}
	if err := encoder.Encode(component); err != nil {
		return err
	}
	reply, err := c.Run(ctx, strings.TrimSpace(command.String()))
	if err != nil {
		return err
	}
	if strings.Contains(reply, "<--[HERE]") || strings.Contains(reply, "Unknown command") || strings.HasPrefix(reply, "Error executing") {
		return unexpected("tellraw", reply)
	}
	return nil
}

// Save returns once the world is on disk, which can take minutes.
func (c *Conn) Save(ctx context.Context) error {
	reply, err := c.Run(ctx, "minecraft:save-all flush")
	switch {
	case err != nil:
		return err
	case strings.Contains(reply, "Unable to save"):
		return ErrSaveFailed
	case !strings.Contains(reply, "Saved the game"):
		return unexpected("save-all", reply)
	}
	return nil
}

// SaveOff turns automatic saving off, until SaveOn or a restart.
func (c *Conn) SaveOff(ctx context.Context) error {
	return c.toggle(ctx, "save-off", "saving is now disabled", "already turned off")
}

// SaveOn turns automatic saving on.
func (c *Conn) SaveOn(ctx context.Context) error {
	return c.toggle(ctx, "save-on", "saving is now enabled", "already turned on")
}

func (c *Conn) toggle(ctx context.Context, command, changed, unchanged string) error {
	reply, err := c.Run(ctx, "minecraft:"+command)
	if err != nil {
		return err
	}
	if !strings.Contains(reply, changed) && !strings.Contains(reply, unchanged) {
		return unexpected(command, reply)
	}
	return nil
}

func unexpected(command, reply string) error {
	return fmt.Errorf("the server answered %s with %.200q", command, StripColors(reply))
}
