package version

import "fmt"

// A development version named by its week, such as 24w14a, does not say which release it leads up to. Each row holds the
// first week (as YYWW) of one release's development versions. Mojang gave up the scheme in 2026, so the table is closed.
var weeklyVersions = []struct {
	from    uint64
	release Minecraft
}{
	{2600, Release(26, 2, 0)},
	{2541, Release(1, 21, 11)}, {2531, Release(1, 21, 9)}, {2515, Release(1, 21, 6)}, {2502, Release(1, 21, 5)},
	{2444, Release(1, 21, 4)}, {2433, Release(1, 21, 2)}, {2418, Release(1, 21, 0)},
	{2351, Release(1, 20, 5)}, {2340, Release(1, 20, 3)}, {2331, Release(1, 20, 2)}, {2312, Release(1, 20, 0)},
	{2303, Release(1, 19, 4)}, {2242, Release(1, 19, 3)}, {2224, Release(1, 19, 1)}, {2211, Release(1, 19, 0)},
	{2203, Release(1, 18, 2)}, {2137, Release(1, 18, 0)}, {2045, Release(1, 17, 0)},
	{2027, Release(1, 16, 2)}, {2006, Release(1, 16, 0)}, {1934, Release(1, 15, 0)}, {1843, Release(1, 14, 0)},
	{1830, Release(1, 13, 1)}, {1743, Release(1, 13, 0)},
	// Anything earlier only has to sort below 1.13.
	{0, Release(1, 12, 0)},
}

const letters = 26

// parseWeekly reads what follows the year: w14a.
func parseWeekly(year uint64, text string) (Minecraft, bool) {
	if year < 10 || year > firstYear || len(text) != len("w14a") || text[0] != 'w' {
		return 0, false
	}
	week, letter, ok := component(text[1:])
	if !ok || len(letter) != 1 || letter[0] < 'a' || letter[0] > 'z' {
		return 0, false
	}
	date := year*100 + week
	row := 0
	for weeklyVersions[row].from > date {
		row++
	}
	return weeklyVersions[row].release.at(weekly, date*letters+uint64(letter[0]-'a')), true
}

func formatWeekly(number uint64) string {
	date := number / letters
	return fmt.Sprintf("%dw%02d%c", date/100, date%100, 'a'+number%letters)
}
