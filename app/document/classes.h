/* A document's classes. The functions that change one need a copy that is not shared yet. */
#pragma once

#include "app/document/document.h"

/* The class joins the list if it is new. NULL or an empty name is none. */
void sc_classes_assign (ScDocument *document, ScObject *object, const char *name);
/* Its objects follow. A name that is in use merges the two classes, and NULL removes the class. */
void sc_classes_rename (ScDocument *document, const char *from, const char *to);
/* Makes these the first classes, in this order. */
void sc_classes_put_first (ScDocument *document, const char *const *names);

/* The list as files have it: with SC_DEFAULT_CLASS at its end, if an object needs that. */
GStrv sc_classes_list (const ScDocument *document);
/* The object's class in such a list, from 1. */
int sc_classes_number (const char *const *list, const ScObject *object);
