package dashboard

import (
	"cmp"
	"fmt"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

// Sizes in the drawing, in pixels. templates/graph.html draws the boxes at this size.
const (
	boxWidth, boxHeight = 164, 46
	columnGap, rowGap   = 64, 14
	mostLetters         = 18
)

// drawing is a dependency graph, laid out with each plugin left of what it needs.
type drawing struct {
	Width, Height int
	Boxes         []*box
	// Arrows are SVG paths.
	Arrows []string
	// Alone are the plugins that neither need nor are needed.
	Alone []view.ServerPlugin
}

type box struct {
	view.ServerPlugin
	X, Y           int
	Label, Version string
}

func draw(graph view.Graph) drawing {
	order, columns := arrange(graph)
	var d drawing
	boxes, nextRow := map[string]*box{}, map[int]int{}
	for _, node := range order {
		column := columns[node.Name]
		if column == 0 && len(node.Requires) == 0 {
			d.Alone = append(d.Alone, *node)
			continue
		}
		placed := &box{
			ServerPlugin: *node, X: column * (boxWidth + columnGap), Y: nextRow[column] * (boxHeight + rowGap),
			Label: shorten(node.Name), Version: shorten(cmp.Or(node.Next, node.Installed)),
		}
		nextRow[column]++
		boxes[node.Name], d.Boxes = placed, append(d.Boxes, placed)
		d.Width, d.Height = max(d.Width, placed.X+boxWidth), max(d.Height, placed.Y+boxHeight)
	}
	for _, from := range d.Boxes {
		for _, name := range from.Requires {
			d.Arrows = append(d.Arrows, arrow(from, boxes[name]))
		}
	}
	return d
}

// arrange orders plugins before what they need, and gives each the column after its last dependant's.
// The edge that closes a cycle is the one that points back.
func arrange(graph view.Graph) (order []*view.ServerPlugin, columns map[string]int) {
	seen := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if !seen[name] {
			seen[name] = true
			node := graph.Node(name)
			for _, next := range slices.Backward(node.Requires) {
				visit(next)
			}
			order = append(order, node)
		}
	}
	for _, root := range slices.Backward(graph.Roots) {
		visit(root)
	}
	slices.Reverse(order)

	columns = map[string]int{}
	settled := map[string]bool{}
	for _, node := range order {
		settled[node.Name] = true
		for _, name := range node.Requires {
			if !settled[name] {
				columns[name] = max(columns[name], columns[node.Name]+1)
			}
		}
	}
	return order, columns
}

// arrow runs level to the last gap on its way. Between columns it keeps to the space under a row, so that
// it never seems to come from a box that it only passes.
func arrow(from, to *box) string {
	x1, y1, x2, y2, bend := from.X+boxWidth, from.Y+boxHeight/2, to.X, to.Y+boxHeight/2, columnGap/2
	if to.X < from.X {
		x1, y1, x2, y2, bend = from.X, y1+boxHeight/4, to.X+boxWidth, y2+boxHeight/4, -bend
	}
	curve := func(x, y1, y2 int) string {
		return fmt.Sprintf("C%d %d %d %d %d %d", x+bend, y1, x+bend, y2, x+2*bend, y2)
	}
	if x1+2*bend == x2 {
		return fmt.Sprintf("M%d %d%s", x1, y1, curve(x1, y1, y2))
	}
	lane := from.Y + boxHeight + rowGap/2
	return fmt.Sprintf("M%d %d%sH%d%s", x1, y1, curve(x1, y1, lane), x2-2*bend, curve(x2-2*bend, lane, y2))
}

func shorten(text string) string {
	if letters := []rune(text); len(letters) > mostLetters {
		return string(letters[:mostLetters-1]) + "…"
	}
	return text
}
