package version

import (
	"cmp"
	"slices"
)

// Platform is the server software that a name mentions.
type Platform uint8

// Platforms. Where a name mentions several, the one that comes first here counts.
const (
	AnyPlatform Platform = iota
	PaperPlatform
	SpigotPlatform
	// ForkPlatform is built on Paper, and its plugins may use what it adds.
	ForkPlatform
	// OtherPlatform is a proxy or a mod loader.
	OtherPlatform
)

var platforms = map[string]Platform{
	"paper": PaperPlatform, "papermc": PaperPlatform,
	"spigot": SpigotPlatform, "spigotmc": SpigotPlatform, "bukkit": SpigotPlatform, "craftbukkit": SpigotPlatform,
	"folia": ForkPlatform, "purpur": ForkPlatform,
	"bungee": OtherPlatform, "bungeecord": OtherPlatform, "waterfall": OtherPlatform, "velocity": OtherPlatform,
	"fabric": OtherPlatform, "quilt": OtherPlatform, "forge": OtherPlatform, "neoforge": OtherPlatform,
	"sponge": OtherPlatform, "nukkit": OtherPlatform, "minestom": OtherPlatform, "standalone": OtherPlatform, "proxy": OtherPlatform,
}

// Target is what a name says that a release or a file is made for. The zero value says nothing.
type Target struct {
	Minecraft Span
	Platform  Platform
	Java      int
	// Legacy is a build for servers that the main one has left behind.
	Legacy bool
}

const legacyWord = "legacy"

var (
	minecraftMarks = []string{"mc", "minecraft"}
	javaMarks      = []string{"java", "jdk", "jre", "j"}
	// joiningWords mean nothing once the Minecraft version or platform beside them is gone.
	joiningWords = []string{"for", "and", "to", "only", "server", "servers", "mc", "minecraft"}
)

// markedAsMinecraft reports whether a number says itself that it is Minecraft's, as mc1.21 and 1.21.x do.
func markedAsMinecraft(tokens []token, i int) bool {
	return !tokens[i].span().IsEmpty() && (tokens[i].wildcard || i > 0 && slices.Contains(minecraftMarks, tokens[i-1].text))
}

// readTarget gives the tokens their roles. The one at own is the plugin's number.
func readTarget(tokens []token, own int) Target {
	const oldestJava, newestJava = 8, 99
	var target Target
	for i := range tokens {
		t := &tokens[i]
		switch platform := platforms[t.text]; {
		case i == own:
		case !t.span().IsEmpty():
			t.inTarget, target.Minecraft = true, target.Minecraft.Join(t.span())
		case platform != AnyPlatform:
			if t.inTarget = true; target.Platform == AnyPlatform || platform < target.Platform {
				target.Platform = platform
			}
		case t.text == legacyWord:
			t.inTarget, target.Legacy = true, true
		case t.parts == 1 && oldestJava <= t.number[0] && t.number[0] <= newestJava && i > 0 && slices.Contains(javaMarks, tokens[i-1].text):
			t.inTarget, tokens[i-1].inTarget, target.Java = true, true, int(t.number[0]) //nolint:gosec // It is at most newestJava.
		}
	}
	isTarget := func(i int) bool { return 0 <= i && i < len(tokens) && tokens[i].inTarget }
	for i := range slices.Backward(tokens) {
		if (isTarget(i-1) || isTarget(i+1)) && slices.Contains(joiningWords, tokens[i].text) {
			tokens[i].inTarget = true
		}
	}
	return target
}

// Distance says how far a span is from being made for a version. A lower value is closer.
type Distance struct {
	Kind DistanceKind
	gap  Minecraft
}

// DistanceKind is where a span lies, the closest first.
type DistanceKind uint8

// Kinds of distance.
const (
	Within DistanceKind = iota
	// EarlierInLine is a span that ends at an earlier patch of the version's line.
	EarlierInLine
	// Unstated is the empty span. What is made for no version in particular is likelier to work than what is made for another.
	Unstated
	Earlier
	Later
)

// DistanceTo returns how far the span is from m. Of two that contain m, the one that starts later is closer.
func (s Span) DistanceTo(m Minecraft) Distance {
	switch m = m.Final(); {
	case s.IsEmpty():
		return Distance{Kind: Unstated}
	case m < s.Lowest:
		return Distance{Later, s.Lowest - m}
	case m <= s.Highest:
		return Distance{Within, m - s.Lowest}
	case m <= s.Highest.endOfLine():
		return Distance{EarlierInLine, m - s.Highest}
	}
	return Distance{Earlier, m - s.Highest}
}

// Compare is negative if d is the closer.
func (d Distance) Compare(other Distance) int {
	return cmp.Or(cmp.Compare(d.Kind, other.Kind), cmp.Compare(d.gap, other.gap))
}
