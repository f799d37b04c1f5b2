package db

// actionPair is an action and its opposite. Each of the two takes the other back.
type actionPair struct {
	// action also names the pair in the topics of log_links, so the two must never swap places.
	action, opposite Action
	// imposes is true if the action's reason stays with its target until the opposite lifts it.
	imposes bool
}

// actionPairs has every action that can be undone.
var actionPairs = []actionPair{
	{action: ActionHide, opposite: ActionRestore, imposes: true},
	{action: ActionBan, opposite: ActionUnban, imposes: true},
	{action: ActionRestrict, opposite: ActionUnrestrict, imposes: true},
	{action: ActionBlock, opposite: ActionUnblock, imposes: true},
	{action: ActionVoid, opposite: ActionUnvoid, imposes: true},
	{action: ActionCloseGroup, opposite: ActionReopenGroup, imposes: true},
	{action: ActionApprove, opposite: ActionReopen},
	{action: ActionGrant, opposite: ActionRevoke},
	{action: ActionHold, opposite: ActionAdmit},
	{action: ActionLock, opposite: ActionUnlock},
	{action: ActionSweep, opposite: ActionUnsweep},
	{action: ActionRename, opposite: ActionRename},
	{action: ActionSet, opposite: ActionSet},
}

// pair is zero for an action that cannot be undone.
func (a Action) pair() actionPair {
	for _, pair := range actionPairs {
		if a == pair.action || a == pair.opposite {
			return pair
		}
	}
	return actionPair{}
}

// Opposite returns the action that takes this one back. It is empty if this one cannot be undone.
func (a Action) Opposite() Action {
	pair := a.pair()
	if a == pair.action {
		return pair.opposite
	}
	return pair.action
}

// Imposes reports whether the action's reason stays with its target until the opposite lifts it.
func (a Action) Imposes() bool {
	pair := a.pair()
	return pair.imposes && a == pair.action
}
