/* Showing another page or channel of a session's file. They load in the background, and the latest
 * wish wins. A failure is refused as session.h says. */
#pragma once

#include "app/workspace/session.h"

/* Like selecting, this is no step of undo. */
void sc_paging_show_page (ScSession *session, int page);
/* This is one, since objects are cut on the channel that shows. 0 is the composite. */
void sc_paging_show_channel (ScSession *session, int channel);

/* The page and channel that show, or that are on their way. */
void sc_paging_get_wish (ScSession *session, int *page, int *channel);
