package rulebook

import (
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/source"
)

// ascendingCore is the built-in file that lets an edition speak only of ascending AC and an attack bonus.
const ascendingCore = "ascending-core"

// standOnAscendingCore lays that file beneath the others that an edition uses, unless it builds on another edition.
func (r *reader) standOnAscendingCore(at source.Pos) {
	f := r.file
	if !f.IsEdition {
		r.fail(at, "only an edition can say which way AC runs; give this file covers too, or write AAC before each figure")
		return
	}
	if slices.ContainsFunc(f.uses, func(used *File) bool { return startsEdition(used, map[*File]bool{}) }) {
		return
	}
	core, err := r.library.Load(ascendingCore, f.dir, at)
	r.errs.Add(err)
	f.uses = append(core, f.uses...)
}

// armorAscendingAC is there to be read. A formula that replaces it changes nothing.
const armorAscendingAC = "armor_ascending_ac"

// ascendingNames has what to write for each AC that counts downward.
var ascendingNames = map[string]string{AC: AscendingAC, "armor_ac": armorAscendingAC, "unarmored_ac": "unarmored_ascending_ac"}

// descends reports whether a name of the built-in files is an AC that counts downward, or a THAC0.
func descends(name string) bool {
	return slices.Contains([]string{AC, "armor_ac", "listed_ac", "unarmored_ac", "armor_type", THAC0, "class_thac0", "monster_thac0"}, name)
}

// hidesDescending reports whether a name is only a step between two ascending figures, which the user need not see.
func (s *Stack) hidesDescending(name string) bool {
	if !descends(name) && name != ascendingBase || !s.Ascends() {
		return false
	}
	l := s.names[name].written()
	return l == nil || !l.custom
}

// Ascends reports whether the edition counts AC upward, so that plain figures ascend.
func (s *Stack) Ascends() bool {
	return slices.ContainsFunc(s.files, func(f *File) bool { return f.acAscends })
}
