/* How the command behaves as a process. */
#pragma once

/* Sees to it that neither a signal nor a lack of memory leaves a temporary file. Call it before any
 * thread starts. */
void sc_process_prepare (void);
