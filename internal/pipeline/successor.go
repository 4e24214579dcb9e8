package pipeline

// BuildLike builds for a game's shader the pipelines that another has, so that it can take that one's place without a
// frame that lacks them. It builds none if the two are of different kinds, whose keys differ.
func (l *Library) BuildLike(p, other *Program) error {
	if p.Version != other.Version || p.OwnVertex != other.OwnVertex || p.OwnFragment != other.OwnFragment {
		return nil
	}
	for key := range l.buildProgram(other).pipelines {
		if _, err := l.Get(p, key); err != nil {
			return err
		}
	}
	return nil
}
