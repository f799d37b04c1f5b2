// Package resume keeps unfinished runs from being lost, and moves them between windows.
//
// To resume is to replay a stored run that was cut, and play on as a new run that continues it. So a run gets to
// another window only by way of the database, and whatever happened to it in the first, such as a crash, goes with it.
//
// From its first apple or its resume until it is stored, a run is open on one node. That node writes it to its journal,
// and holds a lease on it in the database. While the lease lasts, nobody can resume the run that it continues.
//
//	From      When                                         To
//	          it first scores                              playing
//	          it is resumed                                offered, which menus show
//	playing   it pauses or stalls                          offered
//	any       another window asks for it                   wanted
//	any       its node has died, and starts again          wanted, and the new server's
//	wanted    its node hears that, and closes its window   leaving
//	wanted    its node stays silent for 5 seconds          ended
//	any       a copy of its live node claimed it in error  as it was, and its first node's again
//	any       it is stored, or never will be               ended
//
// If a silent node had resumed its run, the other window gets the earlier part. Whatever that node stores later, be it
// only a checkpoint, the run then has two endings. Both are kept, and the moderators are shown them.
package resume
