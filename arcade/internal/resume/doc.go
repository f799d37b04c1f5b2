// Package resume keeps unfinished runs from being lost, and moves them between windows.
//
// A run is cut when it stops without having ended, as when its connection drops. To resume is to replay the stored
// run, and play on as a new run that continues it. So a run reaches another window only by way of the database, and
// a player cannot escape a crash by changing windows.
//
// From its first apple or its resume until it is stored, a run is open on one node. That node writes checkpoints of it
// to the journal, and holds a lease on it in the database. While the lease lasts, nobody can resume the run that it
// continues. The lease has these states:
//
//	From      When                                         To
//	          the run first scores                         playing
//	          the run is resumed                           offered, which menus show
//	playing   the run pauses or stalls                     offered
//	any       another window asks for the run              wanted
//	any       its node has died, and starts again          wanted, and the new server's
//	wanted    its node hears that, and closes its window   leaving
//	wanted    its node stays silent for 5 seconds          ended
//	any       a copy of its live node claimed it in error  as it was, and its first node's again
//	any       the run is stored, or never will be          ended
//
// If the run on a silent node continued a stored one, the other window resumes that stored run. Should the silent node
// later store its part, even as a checkpoint, the run has two endings. Both are kept, and shown to the moderators.
package resume
