/* Amplane: tree-level |M|² for any process and model, at run time.
 *
 * Load a model, create a process from it, and evaluate batches of events. The library prints
 * nothing, never ends the program, keeps no global state and does not depend on the locale. */
#ifndef AMPLANE_AMPLANE_H
#define AMPLANE_AMPLANE_H

#include <amplane/evaluate.h>
#include <amplane/generate.h>
#include <amplane/model.h>
#include <amplane/process.h>
#include <amplane/reweight.h>
#include <amplane/status.h>
#include <amplane/terms.h>
#include <amplane/widths.h>

#endif
