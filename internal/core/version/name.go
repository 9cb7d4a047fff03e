package version

import (
	"slices"
	"strings"
)

// maxNameLength is how much of a name is read.
const maxNameLength = 200

// BareName returns a release's name without the v before its first digit.
func BareName(name string) string {
	if len(name) > 1 && (name[0] == 'v' || name[0] == 'V') && isDigit(name[1]) {
		return name[1:]
	}
	return name
}

// SameName reports whether two release names match, with or without a leading v.
func SameName(a, b string) bool { return BareName(a) == BareName(b) }

// Name is a release's name, taken apart. The names 1.21.4-2.3, v2.3+mc1.21.8 and 2.3-paper differ only in their Target.
type Name struct {
	Text string
	// Own is what is left without the Target, in a form that is only for comparing.
	Own string
	// Number is the plugin's own, if the name is Numbered.
	Number   Number
	Numbered bool
	// Preview is true for a name such as 2.3-beta1 or 2.3-rc, which goes before 2.3.
	Preview bool
	Target
}

var (
	previewWords = []string{"alpha", "beta", "rc", "pre", "prerelease"}
	// emptyWords say nothing about which release it is.
	emptyWords = []string{"v", "version", "release", "stable", "final", "ga"}
	buildWords = []string{"b", "build", "git", "g", "r", "rev", "jenkins"}
)

// ParseName reads a release's name. Its list of Minecraft versions, which may be empty, helps to tell the
// plugin's own number from Minecraft's where both look alike.
func ParseName(text string, listed Span) Name {
	var buffer [12]token
	tokens := tokenize(text[:min(len(text), maxNameLength)], buffer[:0])
	own := ownNumber(tokens, listed)
	name := Name{Text: text, Target: readTarget(tokens, own)}

	var words []string
	last := -1
	for i := range tokens {
		if t := &tokens[i]; !t.inTarget && !slices.Contains(emptyWords, t.text) {
			words, last = append(words, t.text), i
			name.Preview = name.Preview || slices.Contains(previewWords, t.text)
		}
	}
	if own < 0 && len(words) == 1 && tokens[last].parts == 1 {
		own = last
	}
	if name.Own = strings.Join(words, " "); own >= 0 {
		name.Number, name.Numbered = tokens[own].number, true
	}
	return name
}

// ownNumber returns the index of the dotted number that is least like a Minecraft version, or -1.
func ownNumber(tokens []token, listed Span) int {
	own, least := -1, 0
	for i := range tokens {
		if tokens[i].parts < 2 || markedAsMinecraft(tokens, i) || followsCounter(tokens, i) {
			continue
		}
		// Plugins trail Minecraft's numbers more often than they lead them.
		likeness := minecraftLikeness(tokens, i, listed)
		if own < 0 || likeness < least || likeness == least && least > 0 && tokens[i].number.Compare(tokens[own].number) < 0 {
			own, least = i, likeness
		}
	}
	return own
}

// followsCounter reports whether a Minecraft version follows a plugin's undotted number, as in 7+1.21.4.
func followsCounter(tokens []token, i int) bool {
	first := 0
	if tokens[0].text == "v" {
		first = 1
	}
	return first < i && tokens[first].parts == 1 && !tokens[i].span().IsEmpty()
}

func minecraftLikeness(tokens []token, i int, listed Span) int {
	t := &tokens[i]
	span := t.span()
	if span.IsEmpty() {
		return 0
	}
	likeness := 1
	if i > 0 && tokens[i-1].text == "v" {
		return likeness
	}
	count := func(weight int, evidence bool) {
		if evidence {
			likeness += weight
		}
	}
	// No Minecraft id ends in .0.
	count(1, t.parts == 2 || t.number[2] != 0)
	count(2, listed.Contains(span.Lowest) || listed.Lowest.endOfLine() == span.Lowest.endOfLine())
	count(1, span.Lowest == listed.Lowest || span.Lowest == listed.Highest)
	count(4, i > 0 && (strings.ContainsAny(t.gap, "+([") || tokens[i-1].text == "for"))
	return likeness
}

// Matches reports whether a pin or an exclusion means this release. One that names no Minecraft version or
// platform means the uploads for all of them.
func (n *Name) Matches(text string) bool {
	if SameName(n.Text, text) {
		return true
	}
	if n.Target == (Target{}) {
		return false
	}
	asked := ParseName(text, Span{})
	return asked.Target == Target{} && asked.Own != "" && asked.Own == n.Own
}

// IsBuildOf reports whether a jar's own version is that of a release, perhaps with a build's number or commit
// added: 1.7.3-b131 is a build of 1.7.3, and 1.7.3-beta1 is not.
func IsBuildOf(jarVersion, releaseName string) bool {
	built, listed := ParseName(jarVersion, Span{}), ParseName(releaseName, Span{})
	if !built.Numbered || !listed.Numbered {
		return strings.EqualFold(BareName(strings.TrimSpace(jarVersion)), BareName(strings.TrimSpace(releaseName)))
	}
	added, extends := strings.CutPrefix(built.suffix(), listed.suffix())
	if built.Number != listed.Number || !extends || listed.suffix() != "" && added != "" {
		return false
	}
	return !slices.ContainsFunc(strings.Fields(added), func(word string) bool {
		return !slices.Contains(buildWords, word) && strings.Trim(word, "0123456789abcdef") != ""
	})
}

// suffix is the part of Own after its number.
func (n *Name) suffix() string {
	words := strings.Fields(n.Own)
	at := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ".") })
	return strings.Join(words[max(at, 0)+1:], " ")
}

// FileName is the name of one of a release's files, taken apart.
type FileName struct {
	// Stem is the plugin that it is named after, as Stem writes it. Family is the first word of that.
	Stem, Family string
	// Bundled is true if it claims to hold its libraries, Thin if it claims not to.
	Bundled, Thin bool
	Target
}

var (
	bundledWords = []string{"all", "shaded", "shadow", "fat", "dist"}
	thinWords    = []string{"original", "plain", "slim", "thin", "unshaded", "api", "dev"}
)

// ParseFileName reads a file's name, less its extension. Any Minecraft version in it counts as one, unless it
// is the number of the release.
func ParseFileName(text string, of Number) FileName {
	tokens := tokenize(text[:min(len(text), maxNameLength)], nil)
	own := -1
	for i := range tokens {
		if own < 0 && tokens[i].parts > 1 && tokens[i].number == of && !markedAsMinecraft(tokens, i) {
			own = i
		}
	}
	name := FileName{Target: readTarget(tokens, own)}
	ended := false
	for i := range tokens {
		t := &tokens[i]
		bundled, thin := i > 0 && slices.Contains(bundledWords, t.text), (i > 0 || t.text == "original") && slices.Contains(thinWords, t.text)
		name.Bundled, name.Thin = name.Bundled || bundled, name.Thin || thin
		ended = ended || name.Stem != "" && t.parts > 0 && !t.inTarget && (t.parts > 1 || t.gap != "" || tokens[i-1].text == "v")
		isFiller := bundled || thin || t.text == "plugin" || slices.Contains(emptyWords, t.text)
		if !ended && !t.inTarget && t.parts < 2 && !isFiller {
			if name.Stem += t.text; name.Family == "" {
				name.Family = t.text
			}
		}
	}
	return name
}

// IsForeign reports whether a name mentions a proxy or a mod loader, and nothing that Paper runs.
func IsForeign(name string) bool { return ParseFileName(name, Number{}).Platform == OtherPlatform }

// Stem returns a plugin's or a project's name in the form of FileName.Stem.
func Stem(name string) string { return ParseFileName(name, Number{}).Stem }
